#include "hosts/terminal/terminal_output.hpp"

#include <utility>

#include "core/limits.hpp"
#include "device/cpu/cpu_device.hpp"
#include "hosts/common/clock.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/cores.hpp"
#include "platform/pango_typesetter.hpp"

namespace wm::terminal {
namespace {

constexpr int least_rows = 6;
constexpr int most_inline_rows = 20;
constexpr int columns_to_an_inline_row = 5;
constexpr int most_pixel_threads = 4;

// Real pixels give way to blocks where fewer than one frame in four gets through in this many seconds.
constexpr double trial_time = 3.0;
constexpr int most_dropped_to_a_frame = 3;

}  // namespace

TerminalOutput::TerminalOutput(Tty tty, const TerminalJob& job)
    : job_(job),
      session_(std::move(tty), job.mode == Mode::once),
      typesetter_(make_pango_typesetter()),
      view_(*typesetter_) {
    session_.greet();
    // A frame of block characters is too small to gain from more threads.
    cpu_ = make_cpu_device(job.threads.value_or(wanted_display().has_pixels() ? cores_up_to(most_pixel_threads) : 1));
}

Display TerminalOutput::wanted_display() const {
    Display display = session_.abilities().choose(job_.graphics, job_.colours, session_.tty().cell_pixels());
    display.cells = session_.tty().size();
    if (display.has_pixels() && (has_grid_ || is_too_slow_ || display.is_tiny())) display.graphics = Graphics::blocks;
    if (job_.mode == Mode::once) {
        const int usual = std::clamp(display.cells.width / columns_to_an_inline_row, least_rows, most_inline_rows);
        display.cells.height = std::clamp(display.cells.height - 1, 1, job_.rows.value_or(usual));
        display.is_inline = true;
    }
    return display;
}

// A recording stores this size and the parameters that suit it, so while recording the size is one that is worth
// rendering later.
Size TerminalOutput::screen_size() const {
    constexpr int recorded_height = 720;
    const Size frame = view_.frame_size();
    if (job_.files.record.empty()) return frame;
    const int even = 2 * ((recorded_height + 2 * frame.height - 1) / (2 * frame.height));
    const int factor = std::clamp(limits::largest_side / frame.width, 1, even);
    return {factor * frame.width, factor * frame.height};
}

Result<std::unique_ptr<ScenePlayer>> TerminalOutput::open(LoadedScene loaded, std::string plain) {
    const bool record = !job_.files.record.empty();
    plain_ = std::move(plain);
    has_grid_ = false;
    view_.screen().forget();
    // The screen is not cleared between scenes, unless the next one is displayed in another way.
    if (const Display display = wanted_display(); display != view_.display()) {
        view_.arrange(display);
        must_repaint_ = true;
    }
    fitted_ = view_.display();
    // Coarse simulation grids are not used while recording, since the recording will be rendered on the usual ones.
    view_.screen().is_coarse = !view_.display().has_pixels() && !record;
    loaded.scene.size = screen_size();
    return open_player(loaded, {*cpu_, *cpu_, *typesetter_, &view_.screen()},
                       {.live = true, .record = record, .screen = screen_size()});
}

void TerminalOutput::follow_size(ScenePlayer& player) {
    const Display display = wanted_display();
    if (display != view_.display() || must_repaint_ || !session_.has_screen()) {
        if (display.cells != view_.display().cells) session_.ask_for_cell();
        session_.take_screen(display.cells.height);
        view_.arrange(display);
        must_repaint_ = false;
        is_behind_ = true;
    }
    if (display.is_tiny()) return;
    const Display before = *std::exchange(fitted_, display);
    if (before.cells == display.cells && before.has_pixels() == display.has_pixels() &&
        (!display.has_pixels() || before.cell_pixels == display.cell_pixels)) {
        return;
    }
    player.fit_screen(screen_size());
    player.refresh_text();
}

Control TerminalOutput::handle(const TerminalInput& input, ScenePlayer& player) {
    if (input.kind == TerminalInput::Kind::key) {
        if (job_.mode != Mode::play) return Control::quit;
        must_repaint_ = must_repaint_ || input.text == "\f";
        const Control control = press_key(player, input.text);
        return control == Control::full_screen || control == Control::skip ? Control::nothing : control;
    }
    const Vec2 at = (Size{input.column, input.row}.extent() + Vec2{0.5F, 0.5F}) / view_.display().cells.extent();
    player.point(input.kind == TerminalInput::Kind::departure ? std::nullopt : std::optional(at));
    if (input.kind == TerminalInput::Kind::click) player.click(at);
    return Control::nothing;
}

void TerminalOutput::take_events(ScenePlayer& player, double seconds, const std::function<void(Control)>& obey) {
    for (const TerminalInput& input : session_.wait(seconds)) obey(handle(input, player));
    if (session_.tty().is_gone()) return obey(Control::quit);
    const bool is_stale = is_behind_ || !view_.is_settled() || must_repaint_ || !session_.has_screen() ||
                          wanted_display() != view_.display();
    if (is_stale && session_.is_ready()) obey(Control::redraw);
}

void TerminalOutput::judge_link(bool is_ready) {
    ++(is_ready ? frames_sent_ : frames_dropped_);
    if (seconds_now() < trial_began_ + trial_time) return;
    if (job_.graphics == Graphics::automatic && frames_dropped_ > most_dropped_to_a_frame * frames_sent_ &&
        frames_sent_ > 0) {
        is_too_slow_ = true;
    }
    trial_began_ = seconds_now();
    frames_sent_ = frames_dropped_ = 0;
}

void TerminalOutput::draw(ScenePlayer& player) {
    if (view_.display().is_tiny()) return view_.draw_plain(plain_);
    view_.draw(player);
    // An effect that draws a grid of glyphs does not need real pixels, but that is known only once it has drawn.
    if (view_.screen().has_grid() && !std::exchange(has_grid_, true) && view_.display().has_pixels()) {
        follow_size(player);
        view_.draw(player);
    }
    // Each warning is kept only once, since a screensaver opens its scenes again and again.
    for (std::string& warning : player.take_warnings()) {
        if (std::ranges::count(warnings_, warning) == 0) warnings_.push_back(std::move(warning));
    }
}

void TerminalOutput::send(bool in_full) {
    session_.send_frame(view_.write(in_full));
    session_.set_wipe(view_.wipe());
    is_behind_ = false;
}

Status TerminalOutput::show(ScenePlayer& player) {
    follow_size(player);
    is_behind_ = !session_.is_ready();
    judge_link(!is_behind_);
    if (is_behind_) return {};
    draw(player);
    send(false);
    return {};
}

void TerminalOutput::show_in_full(ScenePlayer& player) {
    follow_size(player);
    player.show_changes();
    draw(player);
    send(true);
}

void TerminalOutput::close() {
    session_.leave();
    if (session_.tty().is_gone()) return;
    for (const std::string& warning : typesetter_->take_warnings()) warn(warning);
    for (const std::string& warning : warnings_) warn(warning);
    if (view_.screen().has_cut_text()) warn("some of the text did not fit; shorten it, or use more rows");
}

}  // namespace wm::terminal
