#include "engine/spectra.h"

#include <stdexcept>

namespace culehmer {

void requireConvolution(std::size_t results, std::size_t taps, std::size_t terms) {
  if (results == 0 || taps == 0 || terms != results + 2 * (taps - 1))
    throw std::logic_error("a convolution's terms do not match its taps and results");
}

}  // namespace culehmer
