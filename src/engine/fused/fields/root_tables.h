// The twiddles of the two passes, in each field.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "engine/dwt/precise_powers.h"
#include "engine/fused/fields/modular_roots.cuh"
#include "engine/fused/passes/arguments.cuh"
#include "gpu/buffer.h"

namespace culehmer {

// The powers of the n-th root of unity, as a field's kernels take them. Set 1 is for the inverse transform.
template <class Field>
class RootPowers;

template <class Real>
class RootPowers<kernels::Floating<Real>> {
 public:
  RootPowers(std::uint64_t n, int /*set*/) : powers_(PrecisePowers::ofUnity(n)) {}

  [[nodiscard]] kernels::ComplexOf<Real> root(std::uint64_t k) const { return narrowed(powers_.rounded(k)); }
  [[nodiscard]] kernels::ComplexOf<Real> nudge(std::uint64_t k) const { return narrowed(powers_.nudge(k)); }

  // Times 2^scale: see point_sizes.cuh.
  [[nodiscard]] kernels::ComplexOf<Real> twist(std::uint64_t k, int scale) const {
    const auto [re, im] = root(k);
    return {std::ldexp(re, scale), std::ldexp(im, scale)};
  }

 private:
  static kernels::ComplexOf<Real> narrowed(kernels::Complex z) {
    return {static_cast<Real>(z.re), static_cast<Real>(z.im)};
  }

  PrecisePowers powers_;
};

template <>
class RootPowers<kernels::Mersenne31> {
 public:
  RootPowers(std::uint64_t n, int set) : root_(kernels::modularRoot(n)) {
    if (set == 0) return;
    root_ = root_.power(n - 1);
    twistScale_ =
        kernels::ExactModular{static_cast<long long>(n >> std::countr_zero(n)), 0}.power(kernels::kQ - 2);
  }

  [[nodiscard]] kernels::ModularRoot root(std::uint64_t k) const { return asRoot(root_.power(k)); }
  [[nodiscard]] kernels::ModularRoot nudge(std::uint64_t k) const { return root(k); }

  // The inverse ones also divide by the odd factor of n: see RowProduct::outerRoot.
  [[nodiscard]] kernels::ModularRoot twist(std::uint64_t k, int /*scale*/) const {
    return asRoot(root_.power(k) * twistScale_);
  }

 private:
  kernels::ExactModular root_;
  kernels::ExactModular twistScale_{1, 0};
};

// The memory behind kernels::RootTables.
template <class Field>
class Tables {
  using Roots = std::vector<typename Field::Root>;

 public:
  Tables(gpu::Device& device, const kernels::Plan& plan)
      : columnMiddle_(device, middleRoots(plan.column)),
        columnInner_(device, innerRoots(plan.column, plan.column.hasOddOuter() ? plan.column.outer : 1)),
        rowMiddle_(device, middleRoots(plan.row)),
        rowInner_(device, innerRoots(plan.row, 1)),
        twists_(device, rowTwists(plan)) {}

  [[nodiscard]] kernels::RootTables<Field> forColumns() const {
    return {columnMiddle_.data(), columnInner_.data(), nullptr};
  }
  [[nodiscard]] kernels::RootTables<Field> forRows() const {
    return {rowMiddle_.data(), rowInner_.data(), twists_.data()};
  }

 private:
  static std::vector<RootPowers<Field>> setsFor(int n) {
    std::vector<RootPowers<Field>> sets;
    sets.reserve(kernels::rootSets<Field>(n));
    for (int set = 0; set < kernels::rootSets<Field>(n); ++set) sets.emplace_back(n, set);
    return sets;
  }

  static Roots middleRoots(const kernels::Shape& shape) {
    Roots roots;
    for (const auto& powers : setsFor(shape.length())) {
      for (int m = 1; m <= shape.upper / 2; ++m) {
        for (int j = 0; j < shape.outer; ++j) roots.push_back(powers.root(m * shape.lower * shape.inner * j));
      }
      for (int m = 1; m <= shape.lower / 2; ++m) {
        for (int task = 0; task < shape.innerTasks(); task += shape.lower) {
          roots.push_back(powers.root(m * shape.inner * shape.firstPoint(task)));
        }
      }
    }
    return roots;
  }

  // The lowest digit of a point's index counts `unit` times.
  static Roots innerRoots(const kernels::Shape& shape, int unit) {
    Roots roots;
    for (const auto& powers : setsFor(shape.length())) {
      for (std::int64_t m = 1; m <= shape.inner / 2; ++m) {
        for (int task = 0; task < shape.innerTasks(); ++task)
          roots.push_back(powers.root(m * unit * shape.firstPoint(task)));
      }
    }
    return roots;
  }

  // One kernels::RowMemory::RowTwist for each pair of rows.
  static Roots rowTwists(const kernels::Plan& plan) {
    const kernels::Shape& shape = plan.row;
    const auto sets = setsFor(plan.points());
    const int scale = plan.arithmetic.sizesTellPass ? kernels::kTwistScale : 0;
    Roots twists;
    for (int pair = 0; pair < plan.pairs(); ++pair) {
      const std::int64_t k = (plan.frequencyOf(pair) + plan.points()) % plan.points();
      for (const auto& powers : sets) {
        for (int m = 0; m <= shape.outer; ++m)
          twists.push_back(powers.twist(k * m * shape.outerStride(), scale));
        for (int m = 1; m <= shape.upper / 2; ++m)
          twists.push_back(powers.nudge(k * m * shape.lower * shape.inner));
        for (int m = 1; m <= shape.lower / 2; ++m) twists.push_back(powers.nudge(k * m * shape.inner));
        for (int m = 1; m <= shape.inner / 2; ++m) twists.push_back(powers.nudge(k * m));
      }
    }
    return twists;
  }

  gpu::Buffer<typename Field::Root> columnMiddle_, columnInner_, rowMiddle_, rowInner_, twists_;
};

// Those of every field in a kernels::FieldList.
template <class Fields>
class AllTables;

template <class... Field>
class AllTables<kernels::FieldList<Field...>> : Tables<Field>... {
  using Each = kernels::FieldList<Field...>::template Each<kernels::RootTables>;

 public:
  AllTables(gpu::Device& device, const kernels::Plan& plan) : Tables<Field>(device, plan)... {}

  [[nodiscard]] Each forColumns() const { return {Tables<Field>::forColumns()...}; }
  [[nodiscard]] Each forRows() const { return {Tables<Field>::forRows()...}; }
};

}  // namespace culehmer
