// The core module's functions, which web/engine/engine.ts calls. One that can fail gives its message, or else nothing.
#include <cstring>
#include <new>
#include <utility>

#include "core/system.hpp"
#include "device/cpu/cpu_device.hpp"
#include "device/gl/gl_device.hpp"
#include "hosts/wasm/bridge.hpp"
#include "hosts/wasm/page_view.hpp"
#include "media/level_meter.hpp"
#include "media/onsets.hpp"

// The linker exports those that web/engine/exports.ts declares.
#define EXPORT extern "C"

namespace wm::web {
namespace {

std::unique_ptr<Device> cpu;
std::unique_ptr<GlDevice> gl;
std::vector<float> samples;
SoundLevels levels;

template <typename Outcome>
bool succeeded(const Outcome& outcome) {
    if (!outcome) give(outcome.error().message);
    return static_cast<bool>(outcome);
}

}  // namespace

EXPORT void wm_start() {
    std::set_new_handler(
        [] { system_stop("wordmatter has run out of memory; ", "use a smaller size or fewer players"); });
}

// Room for an effect module's data, which is never given back.
EXPORT void* wm_reserve(std::size_t bytes, std::size_t alignment) {
    return std::memset(::operator new (bytes, std::align_val_t{alignment}), 0, bytes);
}

// Takes the name of an effect in the registry, and returns its entry, for that effect's module to fill.
EXPORT const EffectInfo* wm_effect_entry() { return *find_effect(*take()->as<std::string>()); }

// Every view of the gl device must have been destroyed.
EXPORT bool wm_open_gl() {
    gl.reset();
    auto made = make_gl_device();
    if (made) gl = std::move(*made);
    return gl != nullptr;
}

// Takes effects' names, and gives their colour and flag parameters and their actions by key.
EXPORT void wm_describe() {
    const Result<Value> names = take();
    Value::Array colours;
    Value::Array flags;
    Value::Object keys;
    for (const Value& name : *names->as<Value::Array>()) {
        const auto effect = find_effect(*name.as<std::string>());
        if (!effect) continue;
        for (const Param& param : (*effect)->params) {
            if (param.type == ParamType::colour) colours.emplace_back(param.name);
            if (param.type == ParamType::flag) flags.emplace_back(param.name);
        }
        // If two actions share a key, JavaScript keeps the later entry. Inserting at the front makes that the earlier
        // effect's action.
        for (const Action& action : (*effect)->actions) keys.emplace(keys.begin(), action.key, action.name);
    }
    give(Value::Object{{"colours", colours}, {"flags", flags}, {"keys", keys}});
}

// Takes a scene's document, and gives the pictures that it needs: its background or null, and then its logos.
EXPORT bool wm_check() {
    const Result<Value> document = take();
    if (!succeeded(document)) return false;
    const Result<Scene> scene = parse_scene(*document);
    if (!succeeded(scene)) return false;
    Value::Array files{scene->background.kind == Background::Kind::picture ? Value(scene->background.file) : Value()};
    for (const std::string& logo : scene->logo_files()) files.emplace_back(logo);
    give(files);
    return true;
}

// Gives a zeroed buffer for the page to fill with a sound, as left and right samples in turn at OnsetFinder's rate.
EXPORT float* wm_samples(int count) {
    samples = std::vector<float>(count);
    return samples.data();
}

// Gives the address and the bytes of that sound's levels, its length in seconds, and then each beat's tick and
// strength.
EXPORT void wm_find_beats() {
    LevelMeter meter;
    meter.feed(samples);
    levels = meter.levels();
    give(address_of(levels.bytes.data()));
    give(static_cast<double>(levels.bytes.size()));
    OnsetFinder finder(2);
    finder.feed(std::exchange(samples, {}));
    give(finder.seconds());
    for (const Event& beat : finder.beats()) {
        give(static_cast<double>(beat.tick));
        give(std::get_if<Beat>(&beat.what)->strength);
    }
}

EXPORT PageView* wm_create(int manner) {
    if (!cpu) cpu = make_cpu_device(1);
    return new PageView((manner & on_gl) != 0 ? *gl : *cpu, *cpu, manner);
}

EXPORT void wm_destroy(PageView* view) { delete view; }

// Takes a scene's document, which has been checked.
EXPORT void wm_show(PageView* view, bool still) { succeeded(view->show(*parse_scene(*take()), still)); }

EXPORT void wm_resize(PageView* view, int width, int height) { succeeded(view->resize({width, height})); }
EXPORT std::uint8_t* wm_picture(PageView* view, int width, int height) { return view->picture({width, height}); }

EXPORT void wm_use_background(PageView* view) { view->use_as_background(); }
// Takes the layout of web/player/setting.ts, or null.
EXPORT void wm_use_layout(PageView* view) { view->use_layout(PageLayout::from(*take())); }
// Takes the file's name, as the scene has it.
EXPORT void wm_use_image(PageView* view) { succeeded(view->use_as_image(*take()->as<std::string>())); }
// Takes the file's name as the scene has it, its name for messages, and its content.
EXPORT void wm_use_captions(PageView* view) {
    const Result<Value> given = take();
    if (!succeeded(given)) return;
    const Value::Array& parts = *given->as<Value::Array>();
    succeeded(view->use_as_captions(*parts[0].as<std::string>(), *parts[1].as<std::string>(), parts[2]));
}

EXPORT std::uint8_t* wm_levels(PageView* view, int bytes) { return view->levels(bytes); }

// Takes what wm_find_beats gave after the levels.
EXPORT void wm_use_beats(PageView* view) {
    const Result<Value> found = take();
    const Value::Array& numbers = *found->as<Value::Array>();
    const auto at = [&](std::size_t index) { return *numbers[index].as<double>(); };
    std::vector<Event> beats;
    for (std::size_t n = 1; n < numbers.size(); n += 2) {
        beats.push_back({static_cast<TickIndex>(at(n)), Beat{static_cast<float>(at(n + 1))}});
    }
    view->use_beats(std::move(beats), at(0));
}

// The rest need an open view.

// Gives [name, detail, samples, sample count] for each event.
EXPORT void wm_advance(PageView* view, double elapsed) {
    view->advance(elapsed);
    for (const OutputEvent& event : view->player->output_events()) {
        give(Value::Array{event.name, event.detail, address_of(event.sound ? event.sound->data() : nullptr),
                          event.sound ? static_cast<int>(event.sound->size()) : 0});
    }
}

EXPORT void wm_show_changes(PageView* view) { view->player->show_changes(); }
EXPORT void wm_seek(PageView* view, double seconds) { view->seek(seconds); }
EXPORT void wm_restart(PageView* view) { view->player->restart(); }
EXPORT double wm_cut_hold(PageView* view) { return view->cut_hold(); }
EXPORT void wm_refresh_text(PageView* view) { view->player->refresh_text(); }
EXPORT void wm_readings(PageView* view) { give(view->readings()); }
EXPORT double wm_time(PageView* view) { return view->time(); }
EXPORT double wm_length(PageView* view) { return view->length(); }
EXPORT void wm_chapters(PageView* view) { give(view->chapters()); }
EXPORT void wm_letters(PageView* view) { give(view->letters()); }
EXPORT void wm_recording(PageView* view) { give(to_value(view->recording())); }

EXPORT void wm_warnings(PageView* view) {
    for (const std::string& warning : view->player->take_warnings()) give(warning);
}

EXPORT void wm_point(PageView* view, float x, float y, bool touch) {
    view->player->set_touch(touch);
    view->player->point(Vec2{x, y});
}

EXPORT void wm_leave(PageView* view, bool touch) {
    view->player->set_touch(touch);
    view->player->point({});
}

EXPORT void wm_click(PageView* view, float x, float y) { view->player->click({x, y}); }
EXPORT void wm_beat(PageView* view, float strength) { succeeded(view->player->send(Beat{strength})); }

// Takes an action's name.
EXPORT void wm_press(PageView* view) { succeeded(view->player->send(KeyPress{*take()->as<std::string>()})); }

EXPORT void wm_draw_gl(PageView* view, int width, int height) {
    gl->show(view->draw_on_device({width, height}), 0);
    succeeded(gl->health());
}

EXPORT const std::uint8_t* wm_draw_cpu(PageView* view, int width, int height) {
    return view->draw_in_memory({width, height});
}

}  // namespace wm::web
