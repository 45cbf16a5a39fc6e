#include "app/ui/display_lines.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "common/text.h"
#include "platform/local_time.h"

namespace culehmer {
namespace {

using platform::Look;
using Pieces = platform::TerminalLine;

// Where a test's figures go. The last keeps only the date, for a window with few rows.
enum class Layout : std::uint8_t { kBeside, kBelow, kCramped };

constexpr std::size_t kColumnsForBeside = 140;
constexpr std::size_t kColumnsOfFigures = 76;
constexpr std::size_t kColumnsOfFinish = 24;
constexpr std::size_t kColumnsAroundBar = 11;  // the blanks, and "100.00%"
constexpr std::size_t kShortestBar = 5;
constexpr std::size_t kLongestBar = 100;

// The display stands under a blank line, and the last line that scrolled stays in sight.
constexpr std::size_t kRowsLeftFree = 2;

std::string repeatedText(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

// Takes the columns that it uses from `room`. Each character of UTF-8 counts as one.
std::string_view fittedTo(std::size_t& room, std::string_view text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if ((static_cast<std::uint8_t>(text[i]) & 0xC0) == 0x80) continue;
    if (room == 0) return text.substr(0, i);
    --room;
  }
  return text;
}

void suitTo(const DisplayStyle& style, Pieces& line) {
  std::size_t room = style.view.columns - 1;
  for (platform::Piece& piece : line) {
    piece.text = std::string(fittedTo(room, printable(piece.text)));
    if (!style.hasColour) piece.look = Look::kPlain;
  }
}

std::string nameOfTest(std::uint64_t exponent, const RunningNote& note) {
  if (note.stage == 0) return fmt::format("M{} {}", exponent, note.worktype);
  return fmt::format("M{} {} stage {}", exponent, note.prelude.empty() ? note.worktype : note.prelude,
                     note.stage);
}

std::string whenItEnds(const RunningNote& note, std::time_t now) {
  if (note.iterations != 0 && note.iteration >= note.iterations) return "finishing";
  if (note.iterations == 0 || note.perIteration <= Seconds(0)) return "starting";
  const Seconds left =
      note.perIteration * static_cast<double>(note.iterations - note.iteration + note.iterationsAfter);
  if (left < std::chrono::minutes(2)) return fmt::format("ends in {:.0f} s", std::ceil(left.count()));
  if (left < std::chrono::hours(1)) return fmt::format("ends in {:.0f} min", left.count() / 60);
  if (left > std::chrono::years(1)) return fmt::format("ends in {:.1f} years", left / std::chrono::years(1));
  return fmt::format("ends {:%a %d %b %H:%M}", platform::localTime(now + std::llround(left.count())));
}

Pieces figuresOf(const RunningNote& note, std::time_t now) {
  if (note.perIteration <= Seconds(0)) return {{"  " + whenItEnds(note, now)}};
  return {
      {fmt::format("  {:.4f} ms/iter   round-off {:.3f}   ", 1000 * note.perIteration.count(),
                   note.roundOff)},
      {fmt::format("{:12}", counted(note.faults, "fault")), note.faults == 0 ? Look::kPlain : Look::kYellow},
      {whenItEnds(note, now), Look::kCyan}};
}

Pieces barOf(const RunningNote& note, std::size_t columns, bool hasUnicode) {
  const double share = static_cast<double>(std::min(note.iteration, note.iterations)) /
                       static_cast<double>(std::max<std::uint64_t>(note.iterations, 1));
  const auto filled = static_cast<std::size_t>(share * static_cast<double>(columns));
  return {{repeatedText(hasUnicode ? "█" : "#", filled), Look::kGreen},
          {repeatedText(hasUnicode ? "░" : "-", columns - filled), Look::kFaint},
          {fmt::format(" {:6.2f}%", std::floor(share * 10'000) / 100), Look::kBold}};
}

Pieces headingOf(const RunningNote& note, bool hasUnicode) {
  Pieces heading = {{cardText(note), Look::kBold}};
  for (const std::string& reading : readingsText(note.readings, hasUnicode ? "°C" : "C"))
    heading.push_back({"   " + reading});
  return heading;
}

std::size_t columnsOfBar(std::size_t nameColumns, Layout layout, std::size_t columns) {
  constexpr std::array<std::size_t, 3> kAfterBar = {kColumnsOfFigures, 0, kColumnsOfFinish};
  const std::size_t taken = nameColumns + kColumnsAroundBar + kAfterBar.at(static_cast<std::size_t>(layout));
  return std::clamp(columns - std::min(columns, taken), kShortestBar, kLongestBar);
}

std::vector<Pieces> laidOut(const RunningTests& tests, Layout layout, const platform::TerminalView& view,
                            std::time_t now) {
  std::size_t nameColumns = 0;
  for (const auto& [exponent, note] : tests)
    nameColumns = std::max(nameColumns, nameOfTest(exponent, note).size());
  const std::size_t barColumns = columnsOfBar(nameColumns, layout, view.columns);

  std::map<std::string, std::vector<Pieces>> byCard;
  for (const auto& [exponent, note] : tests) {
    std::vector<Pieces>& rows = byCard[note.pciAddress];
    if (rows.empty()) rows.push_back(headingOf(note, view.hasUnicode));
    Pieces row = barOf(note, barColumns, view.hasUnicode);
    row.insert(row.begin(), {fmt::format("{:{}}  ", nameOfTest(exponent, note), nameColumns)});
    const Pieces figures = figuresOf(note, now);
    if (layout == Layout::kBeside) row.insert(row.end(), figures.begin(), figures.end());
    if (layout == Layout::kCramped) row.push_back({"  " + whenItEnds(note, now), Look::kCyan});
    rows.push_back(std::move(row));
    if (layout == Layout::kBelow) rows.push_back(figures);
  }
  std::vector<Pieces> all;
  for (const auto& [address, rows] : byCard) all.insert(all.end(), rows.begin(), rows.end());
  return all;
}

}  // namespace

std::vector<platform::TerminalLine> displayLines(const RunningTests& tests, bool isPaused,
                                                 const DisplayStyle& style, std::time_t now) {
  const platform::TerminalView& view = style.view;
  if (view.rows <= kRowsLeftFree) return {};
  const std::size_t mostRows = view.rows - kRowsLeftFree;
  const bool isWide = view.columns >= kColumnsForBeside;
  std::vector<Pieces> rows = laidOut(tests, isWide ? Layout::kBeside : Layout::kBelow, view, now);
  if (!isWide && rows.size() > mostRows) rows = laidOut(tests, Layout::kCramped, view, now);
  if (isPaused) rows.push_back({{"Paused, until culehmer --resume", Look::kYellow}});
  if (rows.size() > mostRows) {
    rows.resize(mostRows);
    rows.back() = {{"and more, which culehmer --status lists", Look::kFaint}};
  }
  for (Pieces& row : rows) suitTo(style, row);
  return rows;
}

std::string cardText(const RunningNote& note) {
  return note.card.empty() ? "CPU" : fmt::format("{} at {}", note.card, note.pciAddress);
}

std::vector<std::string> readingsText(const gpu::Readings& readings, std::string_view degrees) {
  std::vector<std::string> texts;
  if (readings.celsius) texts.push_back(fmt::format("{} {}", *readings.celsius, degrees));
  if (readings.megahertz) texts.push_back(fmt::format("{} MHz", *readings.megahertz));
  if (readings.watts) texts.push_back(fmt::format("{:.0f} W", *readings.watts));
  return texts;
}

}  // namespace culehmer
