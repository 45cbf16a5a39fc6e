#include "engine/fused/arithmetic/arithmetic.h"

#include <stdexcept>

namespace culehmer {

const Arithmetic& arithmeticOf(const kernels::Plan& plan) {
  for (const Arithmetic* arithmetic : {&doubleArithmetic(), &hybridArithmetic()}) {
    if (arithmetic->traits == plan.arithmetic) return *arithmetic;
  }
  throw std::logic_error("a plan names no arithmetic");
}

}  // namespace culehmer
