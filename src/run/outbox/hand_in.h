// What the user is told of a result: what it found, and who hands it in.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "kinds/kind.h"
#include "run/event.h"
#include "run/outbox/finishing_note.h"

namespace culehmer {

// Whether an AutoPrimeNet is set up to send the JSON lines of that file, by the prime.ini beside it.
bool isReadByAutoPrimeNet(const std::filesystem::path& resultsFile);

// From such a file.
inline bool isSentByAutoPrimeNet(std::string_view resultLine) { return resultLine.starts_with('{'); }

// Once the result is recorded. `proof` is where its proof is, if that is known.
std::string handingIn(const FinishingNote& note, const std::filesystem::path& proof);

// Such as "M1277 is not prime".
std::string findingOf(const FinishingNote& note, const Kinds& kinds);

// That of the result, and then that of any prime or factor.
std::vector<Event> eventsOf(const FinishingNote& note, const Kinds& kinds);

}  // namespace culehmer
