// -h.
#include <fmt/format.h>

#include "app/options/options.h"
#include "common/identity.h"
#include "common/text.h"

namespace culehmer {
namespace {

// Some terminals start a new line as soon as their 80th column is used.
constexpr std::size_t kHelpColumns = 79;
constexpr std::size_t kHelpIndent = 24;

constexpr std::string_view kOpening = R"(: tests whether 2^p - 1 is prime, for GIMPS.

Usage: culehmer [FLAGS] [EXPONENT | WORK_FILE]

With neither, it works through worktodo.txt. Results go to results.txt.
Ctrl-C saves and stops, and the next start goes on from there.
)";

constexpr std::string_view kClosing = R"(
Examples:
  culehmer 86243                    test one exponent
  culehmer 86243 --prp              the same by a PRP test, with a proof
  culehmer -d 1 -k                  work through worktodo.txt on card 1
  culehmer --devices all --wait     use every card, and wait for more work
  culehmer --status                 see how far the work has got
  culehmer 74207281 --iters 40000   see how fast this card is
  culehmer -cufftbench 1024 8192 5  tune for this card
  culehmer -r                       check this card against known residues

The manual starts at README.md, in the source and in share/doc/culehmer.
Its page docs/using/usage.md has the keys of culehmer.ini too.)";

std::string helpEntry(const Option& option) {
  std::string text;
  std::string line =
      fmt::format("{:<{}}", fmt::format("  {} {}", option.flag, option.values), kHelpIndent - 1);
  for (const std::string_view word : split(option.help, ' ')) {
    if (line.size() + 1 + word.size() > kHelpColumns) {
      text += line + '\n';
      line.assign(kHelpIndent - 1, ' ');
    }
    line += fmt::format(" {}", word);
  }
  return text + line + '\n';
}

}  // namespace

std::string helpText(const Families& families) {
  std::string text = fmt::format("{}{}", kNameAndVersion, kOpening);
  for (const Option& option : options()) {
    if (option.flag.empty() && option.key.empty()) text += fmt::format("\n{}:\n", option.help);
    if (!option.flag.empty() && !option.help.empty()) text += helpEntry(option);
  }
  return fmt::format("{}\nThe GPU engines are {}.\n{}", text, namesOf(families), kClosing);
}

}  // namespace culehmer
