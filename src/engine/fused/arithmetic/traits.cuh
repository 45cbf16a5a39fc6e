// What the passes and their plans need to know of an arithmetic, so that they never ask which they have.
//
// To the kernels an arithmetic is a type, such as Double or Hybrid, with
//
//   Fields     the FieldList that the words are transformed in
//   Factor     a word's weight, for which it gives `weigh`, a Rounder and the products in group_place.cuh
#pragma once

namespace culehmer::kernels {

struct Traits {
  // A carry is taken in by two words: see WordGroup::absorb. With fewer bits the second would also stay so
  // far from balanced that products would grow from one to the next.
  int fewestBits = 0;

  int fields = 1;
  int partBytes = 0;  // of a point, in each field
  int carriesPerMessage = 1;

  bool hasPrime = false;        // that each plan names
  bool mayUseParities = false;  // see parities.cuh
  bool sizesTellPass = false;   // see point_sizes.cuh, without which no block may load early

  // The rest change only the speed.
  bool prefetches = false;  // a later block's data, by an instruction that only Hopper and later cards have
  bool loadsRootsEarly = false;   // a short column pass, while the kernel ahead still runs
  bool loadsCarriesLate = false;  // after the lines that do not need them

  constexpr bool operator==(const Traits&) const = default;
};

}  // namespace culehmer::kernels
