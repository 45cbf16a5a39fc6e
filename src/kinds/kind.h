// A kind of work, such as the Lucas-Lehmer test, describes itself here. The queue, --status and the commands
// know no more of it than this.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/engine.h"
#include "loop/test_loop.h"
#include "loop/user_link.h"
#include "saves/test_files.h"
#include "work/results_index.h"

namespace culehmer {

enum class ResultsFormat : std::uint8_t { kJson, kText };

// Each kind heeds those that apply to it.
struct KindSettings {
  std::optional<std::uint64_t> shift;
  std::optional<unsigned> proofPower;  // if absent, the exponent and the disk decide
  std::filesystem::path termsFolder;   // if empty, a proof's terms lie beside the checkpoints
  ResultsFormat resultsFormat = ResultsFormat::kJson;
  bool runsPreludes = true;
  std::optional<std::uint64_t> cardMemory;  // in bytes: the most that all the work on a card may take
};

// A job's part in the work on its card.
struct CardTurn {
  // How many tests are on it now, this one among them.
  std::function<unsigned()> tests = [] { return 1U; };

  // All that is left is for the CPU, so another line may have the card and the job's engines.
  std::function<void()> leave = [] {};
};

struct Job {
  [[nodiscard]] TestFiles files() const { return {{}, assignment.exponent}; }

  const Assignment& assignment;
  const KindSettings& settings;
  EngineSource& engines;
  UserLink& user;
  std::string reportedIn{};  // a results file that shows an earlier such test to be over, if any does
  CardTurn card{};
  int* storesBehind = nullptr;  // for its CheckpointStores
};

struct Conclusion {
  std::string endLine;  // for the screen
  std::string resultLine;
  bool isPrime = false;
  unsigned proofPower = 0;  // of the proof that waits to be published, if any
  bool isPrelude = false;   // the line and the saves stay, for the work that is still to come
};

enum class Finds : std::uint8_t { kNoPrimes, kPrimes, kProbablePrimes };

// The flag that asks for a kind of work on the exponent of the command line.
struct KindFlag {
  std::string_view name;
  std::string_view help;
  std::string_view exampleLine;  // that asks for the same on M86243 in a work file
};

class Kind;

struct KindTraits {
  std::string_view worktype;               // PrimeNet's name for it
  std::string_view name;                   // as in "a PRP test"
  std::vector<std::string_view> keywords;  // of its work lines
  int priority = 0;                        // lines with a higher one run first
  Workload workload{};                     // the most that it asks of an engine
  Finds finds = Finds::kNoPrimes;
  bool isShort = false;  // whatever its exponent, so the card is not timed for it
  bool hasShift = false;
  bool makesProofs = false;
  bool takesBounds = false;
  bool keepsSavesForOtherLines = false;  // until the work file has none of that exponent
  const Kind* prelude = nullptr;         // that its lines may ask for
  std::string_view progressType{};       // under which AutoPrimeNet reads its progress, if it does
  std::string_view progressFields{};     // that it then insists on, as a format for the res64
  std::string_view mailFolderPrefix{};   // before the exponent, where it looks for a prime's checkpoint
  KindFlag flag{};                       // without a name, it has none
  TextVerdicts textVerdicts{};           // by which its results are known where they are not JSON
  std::string_view oldNoteParameter{};  // the one that the finishing notes of version 0.1.0 give with no name
};

class Kind {
 public:
  explicit Kind(KindTraits traits) : traits_(std::move(traits)) {}
  Kind(const Kind&) = delete;
  Kind& operator=(const Kind&) = delete;
  virtual ~Kind() = default;

  [[nodiscard]] const KindTraits& traits() const { return traits_; }

  // Throws InputError for a mistake.
  [[nodiscard]] virtual WorkLine parse(const LineParts& line) const = 0;

  // What `line` becomes once its prelude has a result.
  [[nodiscard]] virtual std::string withoutPrelude(std::string_view line) const { return std::string(line); }

  // Work that has only one stage calls it 0.
  [[nodiscard]] virtual std::uint64_t iterations(const Assignment& assignment, unsigned stage) const = 0;

  [[nodiscard]] virtual TestSaves saves(const TestFiles& files) const = 0;

  // Throws InputError if something that it needs is not there yet.
  virtual void requireReady(const Assignment& /*assignment*/) const {}

  // From its saves, if it has any, to its next result.
  [[nodiscard]] virtual Conclusion run(const Job& job) const = 0;

  // Its first iterations, with no file touched.
  [[nodiscard]] virtual FinishedTrial runTrial(const Job& job, std::uint64_t iterations) const;

 protected:
  // An assignment of this kind, with nothing else filled in.
  [[nodiscard]] Assignment blank() const { return {.worktype = std::string(traits_.worktype)}; }

  // The end of a job's last line on the screen.
  static std::string inWords(const HowItRan& ran);

  // For use once any other program's saves have been taken over. Nothing if the test itself is to run now.
  [[nodiscard]] std::optional<Conclusion> runPrelude(const Job& job) const;

  // For `withoutPrelude`: `line` with `done` in place of the number that asks for one.
  [[nodiscard]] std::string withPreludeMarked(std::string_view line, std::string_view done) const;

 private:
  KindTraits traits_;
};

// The first is the kind of a bare exponent, and of the self-test.
using Kinds = std::vector<const Kind*>;

Kinds builtInKinds();

// Throws InputError if there is none.
const Kind& kindNamed(const Kinds& kinds, std::string_view worktype);

Grammar grammarOf(const Kinds& kinds);
TextVerdicts textVerdictsOf(const Kinds& kinds);

struct FactoringTrial {
  std::vector<std::string> factors;
  ErrorCounts errors;
};

// P−1 with the assignment's bounds, and no file touched.
FactoringTrial tryFactoring(const Job& job);

// Says what it finds, and returns whether the proof holds. Throws InputError for a file that is no proof.
bool verifyProofFile(const std::filesystem::path& file, EngineSource& engines, UserLink& user);

}  // namespace culehmer
