// Updates the screen toward the wanted cells, within a budget of bytes. In each frame, a cell that looks wrong adds its
// error to a running debt, and is printed when the debt passes a threshold. The threshold, and with it the tolerance
// for colours, rises until the frame fits the budget. So the most visible errors are fixed first, and no cell waits for
// ever.
#pragma once

#include "hosts/terminal/pen.hpp"

namespace wm::terminal {

class CellWriter {
  public:
    CellWriter() = default;
    // The writer assumes that the screen starts blank.
    explicit CellWriter(const Display& display);

    // Appends to `out` the bytes that update the screen. It appends nothing if no cell has changed noticeably.
    void write(const TerminalCells& wanted, std::size_t most_bytes, std::string& out);
    // Whether the screen is up to date, so that writing the same cells again would send nothing.
    bool is_settled() const { return owing_.empty(); }
    // Marks these cells as drawn over by something else, so that they are printed again.
    void spoil(CellRange cells);

  private:
    struct Place {
        TerminalCell shown;
        TerminalCell wanted;
        int error = 0;  // between those two
        int debt = 0;
    };

    struct Print {
        int index = 0;
        TerminalCell cell;
    };

    void weigh(const TerminalCells& wanted);
    bool try_to_write(std::size_t most_bytes, std::string& out);
    bool bridge(Pen& pen, int index, int gap, int tolerance);

    Display display_;
    std::vector<Place> places_;
    std::vector<int> owing_;
    std::vector<Print> prints_;
    float threshold_ = 0.0F;
};

}  // namespace wm::terminal
