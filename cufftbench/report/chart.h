// Scatter charts as SVG. Every text is escaped, so none can become markup.
#pragma once

#include <string>
#include <vector>

namespace culehmer {

struct ChartPoint {
  double x = 0, y = 0;
  bool marked = false;  // drawn larger, and filled
  std::string label;    // beside a marked point, where there is room
};

struct ChartSeries {
  std::string name;
  std::vector<ChartPoint> points;
};

// Both axes are logarithmic, so all values are above 0.
struct ChartPanel {
  std::string xTitle, yTitle;
  std::vector<ChartSeries> series;
};

// The first heading is the title. The panels go one below another.
std::string drawChart(const std::vector<std::string>& headings, const std::vector<ChartPanel>& panels);

}  // namespace culehmer
