// All that a kernel of `fused` is made of.
#pragma once

#include "engine/convolution/convolution.cuh"
#include "engine/dwt/kernels/rounded_digits.cuh"
#include "engine/fused/arithmetic/double/double.cuh"
#include "engine/fused/fields/floating.cuh"
#include "engine/fused/passes/column_pass.cuh"
#include "engine/fused/passes/row_pass.cuh"
