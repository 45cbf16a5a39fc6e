// The arithmetic of `fused`, as the host sees it too. Each term is rounded from double precision: see
// rounded_digits.cuh.
#pragma once

#include "engine/fused/arithmetic/traits.cuh"
#include "engine/fused/fields/fields.cuh"

namespace culehmer::kernels {

struct Double {
  using Fields = FieldList<Floating<double>>;
  using Factor = double;
};

inline constexpr Traits kDouble{.fewestBits = 12,
                                .partBytes = sizeof(Complex),
                                .carriesPerMessage = 2,
                                .sizesTellPass = true,
                                .prefetches = true,
                                .loadsRootsEarly = true,
                                .loadsCarriesLate = true};

}  // namespace culehmer::kernels
