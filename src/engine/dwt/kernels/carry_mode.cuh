// Between calls a residue rests as integer words; between the squarings of one call it stays as points.
#pragma once

namespace culehmer::kernels {

enum class CarryMode : unsigned char {
  kBegin,    // words in, points out
  kIterate,  // a product's points in; rounded, carried and weighted points out
  kEnd,      // a product's points in, words out
};

}  // namespace culehmer::kernels
