#include "app/role.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "run/launch/launcher.h"

namespace culehmer {
namespace {

constexpr auto kRoleWords = std::to_array<std::string_view>(
    {"--role=first", "--role=parent", "--role=worker", "--role=restarted", "--role=plain"});

}  // namespace

Role roleAfter(std::size_t lossesInARow) {
  if (lossesInARow == 0) return Role::kWorker;
  return lossesInARow < kLossesBeforePlainLaunches ? Role::kRestarted : Role::kPlain;
}

Role takeRole(std::vector<std::string>& arguments) {
  const auto word = std::ranges::find_first_of(arguments, kRoleWords);
  if (word == arguments.end()) return Role::kFirst;
  const auto role = static_cast<Role>(std::ranges::find(kRoleWords, *word) - kRoleWords.begin());
  arguments.erase(word);
  return role;
}

std::vector<std::string> withRole(Role role, std::span<const std::string> arguments) {
  std::vector<std::string> words{std::string(kRoleWords.at(static_cast<std::size_t>(role)))};
  words.insert(words.end(), arguments.begin(), arguments.end());
  return words;
}

}  // namespace culehmer
