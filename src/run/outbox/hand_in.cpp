#include "run/outbox/hand_in.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/io/disk.h"
#include "common/io/sealed_record.h"
#include "common/io/text_file.h"
#include "common/text.h"
#include "math/numbers.h"
#include "work/folder_files.h"

namespace culehmer {
namespace fs = std::filesystem;

namespace {

// AutoPrimeNet writes the file itself, as lines of "name = value". Empty if there is no such line.
std::string_view settingIn(std::string_view ini, std::string_view name) {
  for (const std::string_view line : split(ini, '\n')) {
    const std::vector<std::string_view> sides = split(line.substr(0, line.find('\r')), '=');
    if (sides.size() == 2 && lowerCase(sides[0]) == name) return sides[1];
  }
  return {};
}

// A result in CUDALucas's form has none.
Json membersOf(const FinishingNote& note) {
  const Json members = Json::parse(note.resultLine, nullptr, false);
  return members.is_object() ? members : Json::object();
}

std::vector<std::string> factorsFoundBy(const FinishingNote& note) {
  return membersOf(note).value("factors", std::vector<std::string>());
}

}  // namespace

bool isReadByAutoPrimeNet(const fs::path& resultsFile) try {
  const std::optional<std::string> ini = readFile(resultsFile.parent_path() / "prime.ini", kLargestTextFile);
  if (!ini) return false;
  if (lowerCase(settingIn(*ini, "prpll")) == "true") return isNumberedResultsFile(resultsFile);
  return resultsFile.filename().string() == settingIn(*ini, "resultsfile");
} catch (const UnreadableFile&) {
  return false;
}

std::string handingIn(const FinishingNote& note, const fs::path& proof) {
  constexpr std::uint64_t kBeyondPrimeNet = 1'000'000'000;
  const std::uint64_t exponent = note.assignment.exponent;
  const std::string line = fmt::format("the line for M{} from {}", exponent, note.resultsFile.string());
  if (isSentByAutoPrimeNet(note.resultLine) && isReadByAutoPrimeNet(note.resultsFile)) {
    return fmt::format("AutoPrimeNet, from version 2.0.2, sends {}{}.", line,
                       note.proofPower == 0 ? "" : ", and then its proof");
  }
  const std::string result =
      fmt::format("{} to {}", line,
                  exponent < kBeyondPrimeNet ? "https://www.mersenne.org/manual_result/" : "mersenne.ca");
  if (note.proofPower == 0) return "To hand in: send " + result;
  return fmt::format("To hand in: first send {} and only then upload {}", result,
                     proof.empty() ? "its proof from the folder \"proof\"" : proof.string());
}

std::string findingOf(const FinishingNote& note, const Kinds& kinds) {
  const KindTraits& kind = kindNamed(kinds, note.assignment.worktype).traits();
  const std::string number = numberName(note.assignment.exponent, note.assignment.factors);
  if (note.isPrime) return number + (kind.finds == Finds::kPrimes ? " is prime" : " is a probable prime");
  if (const std::vector<std::string> factors = factorsFoundBy(note); !factors.empty())
    return fmt::format("{} has the factor{} {}", number, factors.size() == 1 ? "" : "s",
                       fmt::join(factors, ", "));
  if (membersOf(note).value("status", "") == "NF") return "No factor of " + number + " was found";
  if (kind.finds != Finds::kNoPrimes) return number + " is not prime";
  return fmt::format("{}: {} is done", number, kind.name);
}

std::vector<Event> eventsOf(const FinishingNote& note, const Kinds& kinds) {
  const Event result{.message = findingOf(note, kinds),
                     .exponent = note.assignment.exponent,
                     .resultLine = note.resultLine,
                     .factors = factorsFoundBy(note)};
  std::vector<Event> events = {result};
  if (note.isPrime) events.emplace_back(result).type = Event::Type::kPrime;
  if (!result.factors.empty()) events.emplace_back(result).type = Event::Type::kFactor;
  return events;
}

}  // namespace culehmer
