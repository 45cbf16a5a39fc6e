#include "cufftbench/report/chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

namespace culehmer {
namespace {

constexpr double kWidth = 1000;
constexpr double kLeft = 80;
constexpr double kRight = kWidth - 30;
constexpr double kLineHeight = 20;
constexpr double kPlotHeight = 400;
constexpr double kPanelHeight = kPlotHeight + 90;
constexpr double kKeyWidth = 110;
constexpr std::size_t kKeysInRow = 8;

// Okabe and Ito's colours, which colour-blind readers can tell apart.
constexpr auto kColours =
    std::to_array<std::string_view>({"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"});

std::string escaped(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = text.substr(i);
    if (rest.starts_with("\xef\xbf\xbe") ||
        rest.starts_with("\xef\xbf\xbf")) {  // XML has no U+FFFE or U+FFFF
      result += '?';
      i += 2;
    } else if (std::string_view("<>&\"'").find(text[i]) != std::string_view::npos) {
      result += fmt::format("&#{};", static_cast<int>(text[i]));
    } else {
      result += static_cast<unsigned char>(text[i]) < ' ' ? '?' : text[i];
    }
  }
  return result;
}

std::string label(double x, double y, std::string_view text, std::string_view attributes) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes, escaped(text));
}

std::string rule(double x1, double y1, double x2, double y2) {
  return fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' stroke='#ddd'/>\n", x1, y1, x2, y2);
}

std::string dot(double x, double y, std::string_view colour, bool marked) {
  return fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='{}' stroke='{}' fill='{}'/>\n", x, y,
                     marked ? 4 : 2.5, colour, marked ? colour : "none");
}

// Takes the values of a panel's points to places from `from` to `to`, with a margin.
class Axis {
 public:
  Axis(const ChartPanel& panel, double ChartPoint::* value, double from, double to) : from_(from), to_(to) {
    for (const ChartSeries& series : panel.series) {
      for (const ChartPoint& point : series.points) {
        low_ = std::min(low_, point.*value);
        high_ = std::max(high_, point.*value);
      }
    }
    if (low_ > high_) low_ = high_ = 1;
    const double margin = std::max(1.02, std::pow(high_ / low_, 0.06));
    low_ /= margin;
    high_ *= margin;
  }

  [[nodiscard]] double place(double value) const {
    return from_ + (to_ - from_) * std::log(value / low_) / std::log(high_ / low_);
  }

  // Round numbers: evenly spaced over a narrow range, and 1, 2 and 5 in each decade over a wide one.
  [[nodiscard]] std::vector<double> ticks() const {
    const bool wide = high_ > 8 * low_;
    std::vector<double> round;
    for (int decade = -12; decade <= 15; ++decade) {
      for (const int digit : {1, 2, 5}) round.push_back(digit * std::pow(10, decade));
    }
    if (!wide) {
      const double step = *std::ranges::lower_bound(round, (high_ - low_) / 10);
      round.clear();
      for (int i = 0; i <= 10; ++i) round.push_back((std::ceil(low_ / step) + i) * step);
    }
    std::erase_if(round, [&](double tick) { return tick < low_ || tick > high_; });
    return round;
  }

 private:
  double low_ = HUGE_VAL, high_ = 0;
  double from_, to_;
};

std::string drawAxes(const ChartPanel& panel, const Axis& x, const Axis& y, double top) {
  const double bottom = top + kPlotHeight;
  std::string svg;
  for (const double tick : x.ticks()) {
    svg += rule(x.place(tick), top, x.place(tick), bottom);
    svg += label(x.place(tick), bottom + 16, fmt::format("{:g}", tick), "text-anchor='middle'");
  }
  for (const double tick : y.ticks()) {
    svg += rule(kLeft, y.place(tick), kRight, y.place(tick));
    svg += label(kLeft - 6, y.place(tick) + 4, fmt::format("{:g}", tick), "text-anchor='end'");
  }
  svg += label((kLeft + kRight) / 2, bottom + 38, panel.xTitle, "text-anchor='middle'");
  return svg + label(-(top + bottom) / 2, 24, panel.yTitle, "text-anchor='middle' transform='rotate(-90)'");
}

// What the key takes beyond its first row.
double moreKeyHeight(const ChartPanel& panel) {
  const std::size_t moreRows = panel.series.empty() ? 0 : (panel.series.size() - 1) / kKeysInRow;
  return kLineHeight * static_cast<double>(moreRows);
}

std::string drawPanel(const ChartPanel& panel, double top) {
  const Axis x(panel, &ChartPoint::x, kLeft, kRight);
  const Axis y(panel, &ChartPoint::y, top + kPlotHeight, top);
  std::string svg = drawAxes(panel, x, y, top);
  for (std::size_t index = 0; const ChartSeries& series : panel.series) {
    const std::string_view colour = kColours.at(index % kColours.size());
    const std::size_t row = index / kKeysInRow;
    const double keyX = kLeft + kKeyWidth * static_cast<double>(index++ % kKeysInRow);
    const double keyY = top - moreKeyHeight(panel) + kLineHeight * static_cast<double>(row) - 10;
    svg += dot(keyX, keyY - 4, colour, true) + label(keyX + 10, keyY, series.name, "");
    double lastLabelled = 0;
    for (const ChartPoint& point : series.points) {
      const double across = x.place(point.x);
      svg += dot(across, y.place(point.y), colour, point.marked);
      if (point.label.empty() || across < lastLabelled + 13) continue;
      lastLabelled = across;
      svg += label(-y.place(point.y) + 9, across + 4, point.label, "font-size='11' transform='rotate(-90)'");
    }
  }
  return svg;
}

}  // namespace

std::string drawChart(const std::vector<std::string>& headings, const std::vector<ChartPanel>& panels) {
  std::string body;
  double top = 10;
  for (const std::string& heading : headings) {
    top += kLineHeight;
    body += label(20, top, heading, body.empty() ? "font-size='16' font-weight='bold'" : "");
  }
  for (const ChartPanel& panel : panels) {
    top += moreKeyHeight(panel);
    body += drawPanel(panel, top + 2 * kLineHeight);
    top += kPanelHeight;
  }
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='sans-serif' "
      "font-size='13'>\n<rect width='100%' height='100%' fill='white'/>\n{2}</svg>\n",
      kWidth, top, body);
}

}  // namespace culehmer
