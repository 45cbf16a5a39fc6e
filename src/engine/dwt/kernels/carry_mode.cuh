// Between calls a residue rests as integer words; between the squarings of one call it stays as doubles.
#pragma once

namespace culehmer::kernels {

enum class CarryMode : unsigned char {
  kBegin,    // words in, doubles out
  kIterate,  // a product's doubles in; rounded, carried and weighted doubles out
  kEnd,      // a product's doubles in, words out
};

}  // namespace culehmer::kernels
