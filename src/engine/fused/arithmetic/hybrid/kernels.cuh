// All that a kernel of `hybrid` is made of.
#pragma once

#include "engine/convolution/convolution.cuh"
#include "engine/fused/arithmetic/hybrid/crt_digits.cuh"
#include "engine/fused/fields/floating.cuh"
#include "engine/fused/fields/modular_dft.cuh"
#include "engine/fused/passes/column_pass.cuh"
#include "engine/fused/passes/row_pass.cuh"
