#include <gmock/gmock.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <functional>

#include "api/players.hpp"

namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using wordmatter::Player;

// Its ticks cost the least, and it has sound and actions.
wordmatter::Desc chain() {
    wordmatter::Desc desc = small_scene("sidechain");
    desc.params = {{"opening", "0"}, {"grid", "12"}};
    return desc;
}

std::vector<wordmatter::Event> events_named(const std::string& name, Player& player) {
    std::vector<wordmatter::Event> events;
    while (auto event = player.next_event()) {
        if (event->name == name) events.push_back(*event);
    }
    return events;
}

std::vector<float> sound_of(Player& player, std::size_t block) {
    std::vector<float> sound;
    std::vector<float> samples(block);
    while (const std::size_t count = player.take_sound(samples.data(), block)) {
        sound.insert(sound.end(), samples.begin(), samples.begin() + static_cast<std::ptrdiff_t>(count));
    }
    return sound;
}

TEST(Api, EveryListedDefaultAndPresetIsAccepted) {
    ASSERT_FALSE(wordmatter::effects().empty());
    for (const wordmatter_effect* effect : wordmatter::effects()) {
        wordmatter::Desc desc = small_scene(effect->name);
        for (std::size_t index = 0; index < effect->param_count; ++index) {
            desc.params.emplace_back(effect->params[index]->name, effect->params[index]->default_value);
        }
        desc.preset = effect->presets[effect->preset_count - 1]->name;
        Player player(desc);
        EXPECT_EQ(player.state().effect, effect);
        for (std::size_t index = 0; index < effect->reading_count; ++index) {
            EXPECT_NO_THROW(player.reading(effect->readings[index]->name));
        }
    }
}

TEST(Api, AdvancingAndSeekingEitherWayGiveOneFrame) {
    wordmatter::Desc desc = chain();
    desc.checkpoint_bytes = 1'000'000;
    Player player(desc);
    for (int frame = 0; frame < 36; ++frame) player.advance(1.0 / 24);
    const Frame played = frame_of(player);
    player.seek(3.0);
    EXPECT_NE(frame_of(player), played);
    player.seek(1.5);
    EXPECT_EQ(frame_of(player), played);
    EXPECT_EQ(frame_at(1.5, chain()), played);
}

TEST(Api, ASeekKeepsChangesAndForgetsLiveInput) {
    wordmatter::Desc desc = chain();
    desc.checkpoint_bytes = 1'000'000;
    Player player(desc);
    player.set_param("ink", "red");
    player.advance(0.4);
    player.set_pointer(0.25, 0.5);
    player.click(0.25, 0.5);
    player.set_text({"Cold"});
    player.set_param("kick-depth", 0.5);
    player.set_size(64, 64);
    player.advance(1.0);
    EXPECT_THAT(player.reading("pointer").numbers, ElementsAre(0.25, 0.5));

    desc.text = {"Cold"};
    desc.width = desc.height = 64;
    desc.params.insert(desc.params.end(), {{"ink", "red"}, {"kick_depth", "0.5"}});
    EXPECT_NE(frame_of(player), frame_at(1.4, desc));
    player.seek(1.4);
    EXPECT_EQ(frame_of(player), frame_at(1.4, desc));
}

// The effects after the first six would take minutes under the sanitizers. The player's slow tests try this on them.
TEST(Api, TextThatIsSetWhilePausedIsInTheNextFrame) {
    auto effects = wordmatter::effects();
    effects.resize(6);
    for (const wordmatter_effect* effect : effects) {
        SCOPED_TRACE(effect->name);
        std::vector<Frame> frames;
        for (const char* text : {"Cold", "Hot"}) {
            Player player(small_scene(effect->name));
            player.advance(0.1);
            const Frame before = frame_of(player);
            player.set_text({text});
            frames.push_back(frame_of(player));
            EXPECT_NE(frames.back(), before);
            EXPECT_EQ(frame_of(player), frames.back());
            EXPECT_EQ(player.state().time, 0.1);
        }
        EXPECT_NE(frames[0], frames[1]);
    }
}

TEST(Api, AfterAnAdvanceOfLessThanATickAChangeWaitsForItsTick) {
    Player untouched(chain());
    Player playing(chain());
    Player paused(chain());
    // Both 0.502 and 0.509 s lie within the 31st tick.
    for (Player* player : {&untouched, &playing, &paused}) player->advance(0.502);
    playing.set_param("ink", "red");
    for (Player* player : {&untouched, &playing, &paused}) player->advance(1.0 / 144);
    playing.set_param("accent", "red");
    frame_of(paused);
    paused.set_param("ink", "red");
    EXPECT_EQ(frame_of(playing), frame_of(untouched));
    EXPECT_NE(frame_of(paused), frame_of(untouched));
}

TEST(Api, TheLengthFollowsTheTextAndOutlastsAPoster) {
    Player player(chain());
    const double one = player.state().length;
    player.advance(0.1);
    player.set_text({"One", "Two"});
    player.seek_poster(1);
    EXPECT_THAT(player.reading("passage").numbers, ElementsAre(1));
    EXPECT_GT(player.state().length, 1.5 * one);
}

TEST(Api, TextTakesThePlaceOfALogo) {
    const std::string logo = testing::TempDir() + "wordmatter-" + std::to_string(getpid()) + ".svg";
    std::ofstream(logo)
        << R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>)";
    wordmatter::Desc desc = chain();
    desc.text.clear();
    desc.keys = {{"image", logo}};
    Player player(desc);
    std::remove(logo.c_str());
    player.advance(0.5);
    EXPECT_NE(frame_of(player), frame_at(0.5, chain()));
    player.set_text(chain().text);
    player.advance(0.5);
    EXPECT_EQ(frame_of(player), frame_at(0.5, chain()));
}

TEST(Api, MembersAreLaidOverTheScene) {
    Player player({.scene_json = R"({"effect": "thermal", "size": "64x32", "fps": 25, "duration": 9})",
                   .effect = "sidechain",
                   .keys = {{"duration", "7"}}});
    const wordmatter_state state = player.state();
    EXPECT_STREQ(state.effect->name, "sidechain");
    EXPECT_EQ(std::tuple(state.width, state.height, state.frame_rate, state.length), std::tuple(64, 32, 25.0, 7.0));
}

TEST(Api, FormatsAndStridesHoldOnePictureAndSpareThePadding) {
    Player player(chain());
    player.seek(0.5);
    const Frame premultiplied = frame_of(player, WORDMATTER_FORMAT_RGBA_PREMULTIPLIED);
    const Frame straight = frame_of(player);
    const Frame blue_first = frame_of(player, WORDMATTER_FORMAT_BGRA);
    ASSERT_NE(straight, premultiplied);
    for (std::size_t at = 0; at < straight.size(); at += 4) {
        ASSERT_NEAR(straight[at] * straight[at + 3] / 255.0, premultiplied[at], 1.0);
        ASSERT_EQ(std::pair(blue_first[at], blue_first[at + 2]), std::pair(straight[at + 2], straight[at]));
    }

    constexpr std::size_t row = 96 * 4;
    for (const std::size_t stride : {row + 8, row + 3}) {
        Frame expected(stride * 53 + row, 0xAB);
        Frame padded = expected;
        for (std::size_t y = 0; y < 54; ++y) std::copy_n(&premultiplied[row * y], row, &expected[stride * y]);
        player.draw(padded.data(), padded.size(), stride, WORDMATTER_FORMAT_RGBA_PREMULTIPLIED);
        EXPECT_EQ(padded, expected);
    }
}

TEST(Api, ABeatIsAnEventAndSoundsFromItsMoment) {
    wordmatter::Desc desc = chain();
    desc.params.emplace_back("bpm", "0");
    const auto beaten = [&] {
        Player player(desc);
        player.advance(0.5);
        player.beat(0.75);
        player.advance(0.5);
        return player;
    };
    Player player = beaten();
    const auto beats = events_named("beat", player);
    ASSERT_EQ(beats.size(), 1U);
    EXPECT_DOUBLE_EQ(beats[0].time, 0.5);
    EXPECT_THAT(beats[0].detail.numbers, ElementsAre(0.75));

    const std::vector<float> sound = sound_of(player, 500);
    ASSERT_EQ(sound.size(), std::size_t{WORDMATTER_SAMPLE_RATE});
    const auto first = std::ranges::find_if(sound, [](float sample) { return sample != 0.0F; });
    EXPECT_NEAR(first - sound.begin(), WORDMATTER_SAMPLE_RATE / 2.0, 4);
    Player again = beaten();
    EXPECT_EQ(sound_of(again, 100'000), sound);

    desc.keys = {{"mute", "true"}};
    Player muted = beaten();
    EXPECT_EQ(sound_of(muted, 4096), std::vector<float>(sound.size()));
}

TEST(Api, SoundThatNobodyTakesDoesNotPileUp) {
    Player player(chain());
    for (int step = 0; step < 10; ++step) player.advance(0.5);
    EXPECT_EQ(sound_of(player, 4096).size(), WORDMATTER_SAMPLE_RATE * 3U / 2);
}

TEST(Api, AWarningIsAnEventAndIsNotPrinted) {
    testing::internal::CaptureStderr();
    Player player(chain());
    player.set_size(16, 16);
    frame_of(player);
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    const auto warnings = events_named("warning", player);
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_THAT(warnings[0].detail.text, HasSubstr("too small to read"));
}

struct Mistake {
    std::function<wordmatter_status(wordmatter_player*)> make;
    wordmatter_status status;
    const char* words;
};

std::vector<Mistake> mistakes(Frame& frame) {
    const auto text = [](const char* words) { return [=](auto* p) { return wordmatter_set_text(p, &words, 1); }; };
    const auto draw = [](wordmatter_pixels pixels) { return [=](auto* p) { return wordmatter_draw(p, &pixels); }; };
    constexpr std::size_t size = sizeof(wordmatter_pixels);
    constexpr auto input = WORDMATTER_BAD_INPUT;
    constexpr auto call = WORDMATTER_BAD_CALL;
    using P = wordmatter_player*;
    static const wordmatter_value* value = nullptr;
    static const wordmatter_framebuffer window{sizeof window, 0, 0};
    static const std::string too_long(401, 'x');
    return {
        {text("caf\xE9"), input, "UTF-8"},
        {text(" "), input, "text"},
        {text(too_long.c_str()), input, "400"},
        {text(nullptr), call, "text[0]: is null"},
        {[](P p) { return wordmatter_set_text(p, nullptr, 1); }, call, "text: is null"},
        {[](P p) { return wordmatter_set_param(p, "caption", "\xFF"); }, input, "UTF-8"},
        {[](P p) { return wordmatter_set_param(p, "bmp", "1"); }, input, R"(did you mean "bpm"?)"},
        {[](P p) { return wordmatter_set_param(p, "bpm", nullptr); }, call, "value: is null"},
        {[](P p) { return wordmatter_set_param_number(p, "bpm", -2); }, input,
         "sidechain.bpm: -2 /min is out of range"},
        {[](P p) { return wordmatter_set_param_number(p, "bpm", NAN); }, input, "is not a number"},
        {[](P p) { return wordmatter_set_size(p, 0, 0); }, input, "size"},
        {[](P p) { return wordmatter_set_size(p, 8193, 100); }, input, "8192"},
        {[](P p) { return wordmatter_set_pointer(p, 640, 0); }, input, "x: 640 is out of range; use 0 to 1"},
        {[](P p) { return wordmatter_click(p, 0, INFINITY); }, input, "y: "},
        {[](P p) { return wordmatter_press(p, "jump"); }, input, R"(no action "jump")"},
        {[](P p) { return wordmatter_beat(p, 2); }, input, "strength"},
        {[](P p) { return wordmatter_cue(p, 1); }, input, "no passage 1"},
        {[](P p) { return wordmatter_advance(p, -1); }, input, "out of range"},
        {[](P p) { return wordmatter_seek(p, NAN); }, input, "seconds"},
        {[](P p) { return wordmatter_seek(p, 1e9); }, input, "86400"},
        {[](P p) { return wordmatter_seek_poster(p, -1); }, input, "no passage -1"},
        {[](P p) { return wordmatter_get_reading(p, "kick", &value); }, input, R"("kicks")"},
        {[](P p) { return wordmatter_get_state(p, nullptr); }, call, "state: is null"},
        {[](P p) { return wordmatter_draw(p, nullptr); }, call, "pixels: is null"},
        {[](P p) { return wordmatter_draw_gl(p, &window); }, call, "cpu device"},
        {draw({size, frame.data(), frame.size() - 1, 0, 0, 0}), WORDMATTER_SHORT_BUFFER, "use 20736 or more"},
        {draw({size, frame.data(), frame.size(), 383, 0, 0}), WORDMATTER_SHORT_BUFFER, "use 384 or more"},
        {draw({size, frame.data(), frame.size(), SIZE_MAX / 53 + 1, 0, 0}), WORDMATTER_SHORT_BUFFER, "bytes"},
        {draw({size, frame.data(), frame.size(), 0, 4, 0}), input, "format"},
        {draw({size, nullptr, frame.size(), 0, 0, 0}), call, "data: is null"},
        {draw({0, frame.data(), frame.size(), 0, 0, 0}), call, "sizeof(wordmatter_pixels)"},
    };
}

TEST(Api, AMistakeIsNamedAndChangesNothing) {
    Player player(chain());
    Frame untouched(96 * 54 * 4, 0xAB);
    for (const double then : {0.5, 0.5}) {  // at time zero, and in play
        for (const Mistake& mistake : mistakes(untouched)) {
            EXPECT_EQ(mistake.make(player.handle()), mistake.status) << mistake.words;
            EXPECT_THAT(wordmatter_error(), HasSubstr(mistake.words));
            EXPECT_EQ(mistake.make(nullptr), WORDMATTER_BAD_CALL) << mistake.words;
        }
        player.advance(then);
    }
    EXPECT_EQ(untouched, Frame(untouched.size(), 0xAB));
    EXPECT_EQ(frame_of(player), frame_at(1.0, chain()));
    player.seek(0.25);
    EXPECT_EQ(frame_of(player), frame_at(0.25, chain()));
}

TEST(Api, ABadDescriptionMakesNoPlayer) {
    const std::vector<std::pair<wordmatter::Desc, const char*>> cases{
        {{}, R"("effect" is missing)"},
        {{.effect = "termal"}, R"(did you mean "thermal"?)"},
        {{.scene_file = "no-such.json"}, "no-such.json: cannot be read"},
        {{.scene_json = "{"}, "scene_json"},
        {{.scene_json = "[]"}, "scene"},
        {{.scene_file = "a", .scene_json = "{}"}, "use one"},
        {{.effect = "vapor", .font = "No Such Family"}, "No Such Family"},
        {{.effect = "vapor", .width = 100}, "size"},
        {{.effect = "vapor", .keys = {{"sead", "2"}}}, R"(did you mean "seed"?)"},
        {{.effect = "vapor", .keys = {{"image", "no-such.svg"}}}, "no-such.svg"},
        {{.effect = "vapor", .threads = -1}, "threads: -1 is out of range"},
    };
    for (const auto& [desc, words] : cases) {
        EXPECT_THAT([&given = desc] { Player{given}; }, testing::ThrowsMessage<wordmatter::Error>(HasSubstr(words)));
    }
    wordmatter_player* player = nullptr;
    EXPECT_EQ(wordmatter_create(nullptr, &player), WORDMATTER_BAD_CALL);
    EXPECT_EQ(wordmatter_destroy(nullptr), WORDMATTER_OK);
}

TEST(Api, ALaterHeadersStructServesUntilItsNewMembersAreUsed) {
    struct {
        wordmatter_desc desc;
        std::size_t added;
    } later{};
    later.desc.struct_size = sizeof later;
    later.desc.effect = "sidechain";
    wordmatter_player* player = nullptr;
    ASSERT_EQ(wordmatter_create(&later.desc, &player), WORDMATTER_OK);
    wordmatter_destroy(player);

    later.added = 1;
    EXPECT_EQ(wordmatter_create(&later.desc, &player), WORDMATTER_BAD_CALL);
    EXPECT_THAT(wordmatter_error(), HasSubstr("upgrade"));
    EXPECT_EQ(player, nullptr);
}

// A font is read through a file descriptor, whose number the next player's font may get.
TEST(Api, APlayerDoesNotInheritTheFontOfOneBeforeIt) {
    wordmatter::Desc desc = chain();
    desc.font = "Manrope";
    Player held(desc);
    held.seek(0.1);
    frame_at(0.1, chain());
    EXPECT_EQ(frame_at(0.1, desc), frame_of(held));
}

}  // namespace
