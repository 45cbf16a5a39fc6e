// The twiddles of the two passes, in each field.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "engine/dwt/precise_powers.h"
#include "engine/fused/fields/exact_field.cuh"
#include "engine/fused/passes/arguments.cuh"
#include "gpu/buffer.h"

namespace culehmer {

// The powers of the n-th root of unity, as a field's kernels take them.
template <class Field>
class RootPowers;

template <class Real>
class RootPowers<kernels::Floating<Real>> {
 public:
  RootPowers(std::uint64_t n, const kernels::Plan& plan)
      : powers_(PrecisePowers::ofUnity(n)),
        twistScale_(plan.arithmetic.sizesTellPass ? kernels::kTwistScale : 0) {}

  [[nodiscard]] kernels::ComplexOf<Real> root(std::uint64_t k) const { return narrowed(powers_.rounded(k)); }
  [[nodiscard]] kernels::ComplexOf<Real> nudge(std::uint64_t k) const { return narrowed(powers_.nudge(k)); }

  [[nodiscard]] kernels::ComplexOf<Real> twist(std::uint64_t k) const {
    const auto [re, im] = root(k);
    return {std::ldexp(re, twistScale_), std::ldexp(im, twistScale_)};
  }

 private:
  static kernels::ComplexOf<Real> narrowed(kernels::Complex z) {
    return {static_cast<Real>(z.re), static_cast<Real>(z.im)};
  }

  PrecisePowers powers_;
  int twistScale_;  // a power of 2: see point_sizes.cuh
};

template <int Q>
class RootPowers<kernels::SmallPrime<Q>> {
 public:
  RootPowers(std::uint64_t n, const kernels::Plan& plan) : field_(plan.prime), root_(field_.root(n)) {}

  [[nodiscard]] kernels::ModularRoot<Q> root(std::uint64_t k) const {
    const auto [re, im] = field_.power(root_, k);
    return {field_.forMontgomery(re), field_.forMontgomery(im)};
  }

  [[nodiscard]] kernels::ModularRoot<Q> nudge(std::uint64_t k) const { return root(k); }
  [[nodiscard]] kernels::ModularRoot<Q> twist(std::uint64_t k) const { return root(k); }

 private:
  kernels::ExactField field_;
  kernels::ExactPoint root_;
};

// The memory behind kernels::RootTables.
template <class Field>
class Tables {
  using Roots = std::vector<typename Field::Root>;

 public:
  Tables(gpu::Device& device, const kernels::Plan& plan)
      : columnMiddle_(device, middleRoots(plan, plan.column)),
        columnInner_(device,
                     innerRoots(plan, plan.column, plan.column.hasOddOuter() ? plan.column.outer : 1)),
        rowMiddle_(device, middleRoots(plan, plan.row)),
        rowInner_(device, innerRoots(plan, plan.row, 1)),
        twists_(device, rowTwists(plan)) {}

  [[nodiscard]] kernels::RootTables<Field> forColumns() const {
    return {columnMiddle_.data(), columnInner_.data(), nullptr};
  }
  [[nodiscard]] kernels::RootTables<Field> forRows() const {
    return {rowMiddle_.data(), rowInner_.data(), twists_.data()};
  }

 private:
  static Roots middleRoots(const kernels::Plan& plan, const kernels::Shape& shape) {
    const RootPowers<Field> powers(shape.length(), plan);
    Roots roots;
    for (int m = 1; m <= shape.upper / 2; ++m) {
      for (int j = 0; j < shape.outer; ++j) roots.push_back(powers.root(m * shape.lower * shape.inner * j));
    }
    for (int m = 1; m <= shape.lower / 2; ++m) {
      for (int task = 0; task < shape.innerTasks(); task += shape.lower) {
        roots.push_back(powers.root(m * shape.inner * shape.firstPoint(task)));
      }
    }
    return roots;
  }

  // The lowest digit of a point's index counts `unit` times.
  static Roots innerRoots(const kernels::Plan& plan, const kernels::Shape& shape, int unit) {
    const RootPowers<Field> powers(shape.length(), plan);
    Roots roots;
    for (std::int64_t m = 1; m <= shape.inner / 2; ++m) {
      for (int task = 0; task < shape.innerTasks(); ++task)
        roots.push_back(powers.root(m * unit * shape.firstPoint(task)));
    }
    return roots;
  }

  // One kernels::RowMemory::RowTwist for each pair of rows.
  static Roots rowTwists(const kernels::Plan& plan) {
    const kernels::Shape& shape = plan.row;
    const RootPowers<Field> powers(plan.points(), plan);
    Roots twists;
    for (int pair = 0; pair < plan.pairs(); ++pair) {
      const std::int64_t k = (plan.frequencyOf(pair) + plan.points()) % plan.points();
      for (int m = 0; m <= shape.outer; ++m) twists.push_back(powers.twist(k * m * shape.outerStride()));
      for (int m = 1; m <= shape.upper / 2; ++m)
        twists.push_back(powers.nudge(k * m * shape.lower * shape.inner));
      for (int m = 1; m <= shape.lower / 2; ++m) twists.push_back(powers.nudge(k * m * shape.inner));
      for (int m = 1; m <= shape.inner / 2; ++m) twists.push_back(powers.nudge(k * m));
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
