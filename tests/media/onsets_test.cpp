#include "media/onsets.hpp"

#include <gmock/gmock.h>

#include <cstdio>

#include "media/studio.hpp"

namespace wm {
namespace {

constexpr std::array drums{
    KickDrum{"house", 220.0, 50.0, 0.025, 0.10, 0.2, 2.0},     KickDrum{"808", 110.0, 46.0, 0.012, 0.22, 0.05, 1.0},
    KickDrum{"acoustic", 120.0, 62.0, 0.010, 0.045, 0.5, 1.0}, KickDrum{"trance", 600.0, 52.0, 0.014, 0.09, 0.1, 3.0},
    KickDrum{"soft", 130.0, 48.0, 0.030, 0.08, 0.0, 0.5},      KickDrum{"sine", 60.0, 60.0, 0.030, 0.06, 0.0, 0.1}};
constexpr std::array bass_notes{55.0, 41.2, 65.4, 49.0, 73.4, 82.4, 43.7, 98.0};

enum class Bass { sustained, sidechained, off_beat, rolling, plucked };

struct Song {
    std::vector<float> samples;
    std::vector<double> onsets;
};

void play_bass(Studio& studio, Bass bass, double at, double beat, int number) {
    const double hertz = bass_notes[number / 2 % bass_notes.size()];
    switch (bass) {
        case Bass::sustained:
        case Bass::sidechained:  // the note changes between kicks
            if (number % 2 == 0) studio.note(at + beat / 2.0, 2.0 * beat, hertz, 0.35, 100.0, 4);
            break;
        case Bass::off_beat:
            studio.note(at + beat / 2.0, 0.42 * beat, hertz, 0.45, 0.6, 5);
            break;
        case Bass::rolling:
            for (const double part : {0.25, 0.5, 0.75}) studio.note(at + part * beat, 0.24 * beat, hertz, 0.3, 0.4, 5);
            break;
        case Bass::plucked:
            studio.note(at, 0.7 * beat, hertz, 0.35, 0.35, 5);
            studio.note(at + 0.75 * beat, 0.25 * beat, 1.5 * hertz, 0.35, 0.35, 5);
            break;
    }
}

// Two beats without the kick, and then twelve with it, one of them syncopated.
Song dance(const KickDrum& drum, Bass bass, double bpm, unsigned seed = 1) {
    const double beat = 60.0 / bpm;
    Studio studio(14.5 * beat, seed);
    Song song;
    for (int number = 0; number < 14; ++number) {
        const double at = 0.013 + number * beat;
        play_bass(studio, bass, at, beat, number + 2 * static_cast<int>(seed));
        if (number % 4 == 0) studio.pad(at, 4.2 * beat, number % 8 == 0 ? 220.0 : 164.8, 0.05);
        if (number >= 2) song.onsets.push_back(number == 9 ? at + beat / 2.0 : at);
    }
    for (const double at : song.onsets) {
        if (bass == Bass::sidechained) studio.duck(at, 0.45 * beat);
    }
    for (const double at : song.onsets) studio.kick(at, drum, 0.62 + 0.08 * studio.noise());
    for (int step = 0; step < 56; ++step) {
        const double at = 0.013 + step * beat / 4.0;
        studio.hat(at, step % 4 == 2 ? 0.2 : 0.1, step % 4 == 2 ? 0.06 : 0.015);
        if (step % 8 == 4) studio.snare(at, 0.35);
    }
    song.samples = std::move(studio.samples);
    return song;
}

std::vector<Event> beats_of(std::vector<float> samples, float gain = 1.0F) {
    for (float& sample : samples) sample *= gain;
    OnsetFinder finder;
    finder.feed(samples);
    return finder.beats();
}

struct Score {
    // A beat first shows in the frame at the end of its tick.
    void add(const std::vector<Event>& beats, const std::vector<double>& onsets) {
        found += beats.size();
        wanted += onsets.size();
        for (const double onset : onsets) {
            right += std::ranges::any_of(
                beats, [&](const Event& beat) { return std::abs(seconds_at(beat.tick + 1) - onset) <= 1.0 / 60.0; });
        }
    }
    double precision() const { return right / found; }
    double recall() const { return right / wanted; }

    double right = 0.0, found = 0.0, wanted = 0.0;
};

TEST(Onsets, KicksLandWithinAFrameUnderBassPadsHatsAndSnaresLoudOrQuiet) {
    constexpr std::array tempos{84.0, 100.0, 122.0, 128.0, 140.0, 174.0};
    Score all;
    std::size_t turn = 0;
    for (const KickDrum& drum : drums) {
        for (const Bass bass : {Bass::sustained, Bass::sidechained, Bass::off_beat, Bass::rolling, Bass::plucked}) {
            const double bpm = tempos[turn++ % tempos.size()];
            const Song song = dance(drum, bass, bpm);
            Score one;
            for (const float gain : {1.0F, 0.0316F}) {
                const std::vector<Event> beats = beats_of(song.samples, gain);
                one.add(beats, song.onsets);
                all.add(beats, song.onsets);
            }
            SCOPED_TRACE(testing::Message() << drum.name << ", bass " << static_cast<int>(bass) << ", " << bpm);
            EXPECT_EQ(one.right, one.wanted);
            EXPECT_EQ(one.found, one.wanted);
        }
    }
    std::printf("%.0f kicks: precision %.3f, recall %.3f\n", all.wanted, all.precision(), all.recall());
}

TEST(Onsets, MusicWithNoKickGivesItsNotes) {
    Studio studio(10.0);
    std::vector<double> notes;
    constexpr std::array steps{0, 4, 7, 12, 11, 7, 2, 5, 9, -3};
    for (double at = 0.2; at < 9.5; at += notes.size() % 3 == 0 ? 0.5 : 0.27) {
        studio.note(at, 1.5, 262.0 * std::exp2(steps[notes.size() % steps.size()] / 12.0), 0.2 + 0.05 * studio.noise(),
                    0.5, 5);
        notes.push_back(at);
    }
    studio.pad(0.0, 10.0, 196.0, 0.01);
    Score score;
    score.add(beats_of(studio.samples), notes);
    EXPECT_EQ(score.precision(), 1.0);
    EXPECT_EQ(score.recall(), 1.0);
}

TEST(Onsets, SilenceHissAndSteadySoundsFireNone) {
    EXPECT_THAT(beats_of({}), testing::IsEmpty());
    Studio studio(8.0);
    EXPECT_THAT(beats_of(studio.samples), testing::IsEmpty());
    studio.add(0.0, 8.0, [&](double) { return 0.001 * studio.noise(); });
    EXPECT_THAT(beats_of(studio.samples), testing::IsEmpty());

    // Its own start is an onset.
    studio.note(0.0, 9.0, 55.0, 0.3, 100.0, 4);
    studio.pad(0.0, 9.0, 220.0, 0.05);
    studio.add(0.0, 8.0, [&](double) { return 0.1 * studio.noise(); });
    for (const Event& beat : beats_of(studio.samples)) EXPECT_LE(beat.tick, 1);
}

TEST(Onsets, ASofterKickIsAWeakerBeat) {
    Studio studio(2.0);
    for (const double at : {0.0, 0.5, 1.0, 1.5}) studio.kick(at, drums[0], at == 1.0 ? 0.5 : 0.8);
    const std::vector<Event> beats = beats_of(studio.samples);
    ASSERT_EQ(beats.size(), 4U);
    EXPECT_EQ(beats[0].tick, 0);
    EXPECT_GT(std::get<Beat>(beats[1].what).strength, 0.95F);
    EXPECT_NEAR(std::get<Beat>(beats[2].what).strength, std::sqrt(0.5 / 0.8), 0.05);
}

TEST(Onsets, BlocksOfAnySizeAndSamplesThatAreNoNumberChangeNothing) {
    Song song = dance(drums[0], Bass::off_beat, 128.0);
    song.samples[0] = 0.0F;
    const std::vector<Event> whole = beats_of(song.samples);
    song.samples[0] = std::nanf("");
    OnsetFinder finder;
    for (std::size_t at = 0, size = 1; at < song.samples.size(); at += size++) {
        finder.feed(std::span(song.samples).subspan(at, std::min(size, song.samples.size() - at)));
    }
    EXPECT_FALSE(whole.empty());
    EXPECT_TRUE(finder.beats() == whole);
}

}  // namespace
}  // namespace wm
