#include "hosts/wasm/page_view.hpp"

#include <utility>

#include "core/describe.hpp"
#include "core/passages.hpp"
#include "core/reading.hpp"
#include "hosts/common/straight.hpp"

namespace wm::web {
namespace {

constexpr std::size_t checkpoint_bytes = 192 << 20;
// A view that follows the scroll position goes back a few ticks in every frame, and a page may have several.
constexpr std::size_t scrubbing_bytes = 48 << 20;
constexpr int scrubbing_ticks = 4;
constexpr double still_hold = 2.0;  // seconds; a poster is simulated up to the middle of it

// The value that a parameter returns to when the scene no longer sets it.
Value usual_value(const EffectInfo& effect, const Scene& scene, const Param& param) {
    const auto preset = find_preset(effect.name, effect.presets, scene.preset);
    const Value chosen = preset ? (*preset)->params() : Value::Object();
    return chosen.find(param.name) != nullptr ? *chosen.find(param.name) : default_of(param);
}

// A change of text in a recording cannot carry times, so passages that have them count as different there.
bool differ_in_words_alone(std::span<const Passage> one, std::span<const Passage> other, bool is_recorded) {
    const auto rest_of = [](std::span<const Passage> passages) {
        std::vector<Passage> rest(passages.begin(), passages.end());
        for (Passage& passage : rest) passage.text.clear(), passage.spans.clear();
        while (!rest.empty() && rest.back() == Passage()) rest.pop_back();
        return rest;
    };
    return rest_of(one) == rest_of(other) && (!is_recorded || rest_of(one).empty());
}

// Passages that the page has laid out lie on top of one another, so the still shows only the first. It stays a title,
// so that the effect keeps close to the letters.
Scene as_still(Scene scene, bool is_laid_out) {
    scene.loop = false;
    for (const char* name : {"hud", "hint"}) scene.override_param(name, false);
    // Layers, keyframes and captions make sense only at their own times.
    if (!scene.layers.empty() || !scene.curves.empty() || scene.captions) return scene;
    if (is_laid_out && scene.text.size() > 1) scene.text.resize(1);
    for (Passage& passage : scene.text) passage.times = {};
    merge_passages(scene.text);
    scene.title = is_laid_out ? TitleTimes{.hold = still_hold} : TitleTimes{};
    scene.duration.reset();
    return scene;
}

}  // namespace

PageView::PageView(Device& device, Device& cpu, int manner)
    : services_{device, cpu, typesetter},
      options_{.live = (manner & is_exact) == 0 || (manner & records) != 0,
               .record = (manner & records) != 0,
               .checkpoint_bytes = (manner & keeps_checkpoints) != 0 ? checkpoint_bytes : 0,
               .preroll = false},  // it would hold up the page at each change
      is_exact_((manner & is_exact) != 0) {
    if ((manner & scrubs) == 0) return;
    options_.checkpoint_bytes = scrubbing_bytes;
    options_.checkpoint_ticks = scrubbing_ticks;
}

Status PageView::show(Scene scene, bool still) {
    // A sound keeps its own pace, so its beats fall elsewhere at another speed.
    const bool keeps_beats = std::exchange(speed_, scene.speed) == scene.speed || scene.audio.empty();
    scene = at_unit_speed(std::move(scene));
    const bool changed_in_play = player && !still && !still_ && keeps_beats && change_to(scene);
    scene_ = std::move(scene);
    const std::vector<std::string> logos = scene_.logo_files();
    std::erase_if(options_.logos, [&](const auto& logo) { return std::ranges::count(logos, logo.first) == 0; });
    const std::vector<std::string> files = scene_.caption_files();
    std::erase_if(options_.transcripts, [&](const auto& one) { return std::ranges::count(files, one.first) == 0; });
    still_ = still;
    background_is_new_ = false;
    if (std::exchange(layout_is_new_, false) && changed_in_play) player->refresh_text();
    return changed_in_play ? Status() : open();
}

Status PageView::open() {
    player.reset();
    Scene scene = scene_;
    PlayerOptions options = options_;
    if (!is_exact_) options.screen = scene.size = screen_;
    if (scene.audio.empty()) options.beats.clear(), options.levels.reset();
    options.sound_pace = 1.0 / speed_;
    options.sound_length *= scene.audio.empty() ? 0.0 : speed_;
    for (Event& beat : options.beats) beat.tick = static_cast<TickIndex>(static_cast<double>(beat.tick) * speed_);
    const bool is_laid_out = !typesetter.layout.passages.empty();
    auto opened = still_ ? ScenePlayer::open_poster(as_still(std::move(scene), is_laid_out), 0, services_, options)
                         : ScenePlayer::open(std::move(scene), services_, options);
    if (!opened) return opened.error();
    player = std::move(*opened);
    return {};
}

// A change may be refused only because the scene is halfway between the two states. So no error is reported here, and
// the caller opens the scene afresh, which reports any real one.
bool PageView::change_to(const Scene& scene) {
    Scene rest = scene;
    if (scene.layers.empty() && differ_in_words_alone(scene.text, scene_.text, options_.record))
        rest.text = scene_.text;
    // A parameter that is changed live would override the values of layers and keyframes, so such scenes are opened
    // afresh.
    if (scene.layers.empty() && scene.curves.empty() && scene.portrait.empty() && scene.set.empty())
        rest.params = scene_.params;
    const auto stays_set = [&](const auto& member) {
        return std::ranges::count(scene.set, member.first, &Value::Object::value_type::first) > 0;
    };
    if (std::ranges::all_of(scene_.set, stays_set)) rest.set = scene_.set;
    rest.background = scene_.background;
    if (rest != scene_ || (scene.background.kind == Background::Kind::picture && !options_.background)) return false;

    bool accepted = true;
    const auto send = [&](InputEvent what) { accepted = accepted && player->send(std::move(what)); };
    const Value after = scene.params;
    for (const auto& [name, value] : scene_.params) {
        if (after.find(name) != nullptr) continue;
        // The player picks a colour to suit the others only if none was given, and a live change cannot express "not
        // given".
        const EffectInfo& effect = player->effect();
        const auto entry = find_param(effect.name, effect.params, name);
        if (!entry || effect.params[*entry].type == ParamType::colour) return false;
        send(ParamChange{name, usual_value(effect, scene, effect.params[*entry])});
    }
    for (const auto members : {&Scene::set, static_cast<Value::Object Scene::*>(&Scene::params)}) {
        for (const auto& member : scene.*members) {
            if (std::ranges::count(scene_.*members, member) == 0) send(ParamChange{member.first, member.second});
        }
    }
    if (scene.text != scene_.text) send(TextChange{scene.text});
    if (scene.background != scene_.background || background_is_new_)
        player->set_background(scene.background, options_.background);
    return accepted;
}

Status PageView::resize(Size screen) {
    if (std::exchange(screen_, screen) == screen || !player || is_exact_) return {};
    if (still_) return open();
    player->fit_screen(screen);
    return {};
}

std::uint8_t* PageView::picture(Size size) {
    picture_ = Picture::blank(size);
    return picture_.rgba.data();
}

void PageView::use_as_background() {
    premultiply(picture_);
    options_.background = std::make_shared<Picture>(std::move(picture_));
    background_is_new_ = true;
}

void PageView::use_layout(PageLayout layout) {
    layout_is_new_ = layout_is_new_ || layout != typesetter.layout;
    typesetter.layout = std::move(layout);
}

Status PageView::use_as_image(const std::string& file) {
    premultiply(picture_);
    Result<Artwork> logo = Artwork::of_logo(std::exchange(picture_, {}));
    if (!logo) return logo.error();
    options_.logos[file] = std::make_shared<const Artwork>(std::move(*logo));
    return {};
}

Status PageView::use_as_captions(const std::string& file, std::string_view name, const Value& content) {
    const auto* const text = content.as<std::string>();
    auto read = text != nullptr ? captions::read_transcript(std::string_view(*text), name, services_.typesetter)
                                : captions::read_transcript(content, name, services_.typesetter);
    if (!read) return read.error();
    if (text == nullptr && read->has_lost_letters())
        return error_at(name, "the text is in another encoding; save as UTF-8");
    options_.transcripts[file] = std::make_shared<const captions::Transcript>(std::move(*read));
    return {};
}

std::uint8_t* PageView::levels(int bytes) {
    const auto levels = std::make_shared<SoundLevels>(SoundLevels{std::vector<std::uint8_t>(bytes)});
    options_.levels = levels;
    return levels->bytes.data();
}

void PageView::use_beats(std::vector<Event> beats, double length) {
    options_.beats = std::move(beats);
    options_.sound_length = length;
}

void PageView::advance(double elapsed) {
    player->play_to(player->time() + std::min(elapsed, longest_live_step) * speed_);
}

void PageView::seek(double seconds) { player->seek(seconds * speed_); }

Value PageView::readings() {
    Value readings = player->readings();
    readings["time"] = time();
    return readings;
}

Value PageView::chapters() const {
    Value::Array chapters;
    for (const Chapter& chapter : player->chapters()) {
        chapters.emplace_back(Value::Object{
            {"passage", chapter.passage}, {"start", chapter.start / speed_}, {"poster", chapter.poster / speed_}});
    }
    return chapters;
}

Value PageView::letters() {
    std::vector<Cluster> clusters = player->clusters();
    std::ranges::stable_sort(clusters, {}, &Cluster::byte);
    Value::Array letters;
    for (const Cluster& cluster : clusters) {
        const Rect& cell = cluster.cell;
        letters.emplace_back(Value::Array{cluster.text, cell.x, cell.y, cell.width, cell.height});
    }
    return letters;
}

Scene PageView::recording() const {
    Scene scene = player->recording();
    scene.speed = 1.0 / speed_;
    scene = at_unit_speed(std::move(scene));
    scene.speed = speed_;
    return scene;
}

Field& PageView::draw_on_device(Size size) {
    frame_.fit(services_.device, {size, 4, Format::unorm8});
    player->draw(frame_);
    return frame_;
}

const std::uint8_t* PageView::draw_in_memory(Size size) {
    if (pixels_.size != size) pixels_ = Picture::blank(size);
    player->draw(pixels_.pixels());
    straighten_quickly(pixels_);
    return pixels_.rgba.data();
}

}  // namespace wm::web
