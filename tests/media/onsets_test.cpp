#include "media/onsets.hpp"

#include <gmock/gmock.h>

#include <cstdio>

#include "media/band.hpp"

namespace wm {
namespace {

constexpr std::array drums{
    KickDrum{220.0, 50.0, 0.025, 0.10, 0.2, 2.0},   // house
    KickDrum{120.0, 62.0, 0.010, 0.045, 0.5, 1.0},  // acoustic
    KickDrum{600.0, 52.0, 0.014, 0.09, 0.1, 3.0},   // trance
    KickDrum{130.0, 48.0, 0.030, 0.08, 0.0, 0.5},   // soft
};
constexpr std::array tuned_drums{
    KickDrum{110.0, 46.0, 0.012, 0.22, 0.05, 1.0},  // an 808, which rings for a second
    KickDrum{60.0, 60.0, 0.030, 0.06, 0.0, 0.1},    // a plain sine
};
constexpr std::array bass_notes{55.0, 41.2, 65.4, 49.0, 73.4, 82.4, 43.7, 98.0};

enum class Bass { sustained, sidechained, off_beat, rolling, plucked };

struct Song {
    std::vector<float> samples;
    std::vector<double> onsets;
};

void play_bass(Band& band, Bass bass, double at, double beat, int number) {
    const double hertz = bass_notes[number / 2 % bass_notes.size()];
    switch (bass) {
        case Bass::sustained:
        case Bass::sidechained:  // the note changes between kicks
            if (number % 2 == 0) band.note(at + beat / 2.0, 2.0 * beat, hertz, 0.35, 100.0, 4);
            break;
        case Bass::off_beat:
            band.note(at + beat / 2.0, 0.42 * beat, hertz, 0.45, 0.6, 5);
            break;
        case Bass::rolling:
            for (const double part : {0.25, 0.5, 0.75}) band.note(at + part * beat, 0.24 * beat, hertz, 0.3, 0.4, 5);
            break;
        case Bass::plucked:
            band.note(at, 0.7 * beat, hertz, 0.35, 0.35, 5);
            band.note(at + 0.75 * beat, 0.25 * beat, 1.5 * hertz, 0.35, 0.35, 5);
            break;
    }
}

// Two beats without the kick, and then twelve with it, one of them syncopated.
Song dance(const KickDrum& drum, Bass bass, double bpm, unsigned seed = 1) {
    const double beat = 60.0 / bpm;
    Band band(14.5 * beat, seed);
    Song song;
    for (int number = 0; number < 14; ++number) {
        const double at = 0.013 + number * beat;
        play_bass(band, bass, at, beat, number + 2 * static_cast<int>(seed));
        if (number % 4 == 0) band.pad(at, 4.2 * beat, number % 8 == 0 ? 220.0 : 164.8, 0.05);
        if (number >= 2) song.onsets.push_back(number == 9 ? at + beat / 2.0 : at);
    }
    for (const double at : song.onsets) {
        if (bass == Bass::sidechained) band.duck(at, 0.45 * beat);
    }
    for (const double at : song.onsets) band.kick(at, drum, 0.62 + 0.08 * band.noise());
    for (int step = 0; step < 56; ++step) {
        const double at = 0.013 + step * beat / 4.0;
        band.hat(at, step % 4 == 2 ? 0.2 : 0.1, step % 4 == 2 ? 0.06 : 0.015);
        if (step % 8 == 4) band.snare(at, 0.35);
    }
    song.samples = std::move(band.samples);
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

// Each kind of bass, at two tempos. A song must give the same beats 30 dB down.
Score score_of(std::span<const KickDrum> kit) {
    constexpr std::array tempos{84.0, 100.0, 122.0, 128.0, 140.0, 174.0, 110.0};
    Score score;
    unsigned take = 5000;
    for (const KickDrum& drum : kit) {
        for (int turn = 0; turn < 10; ++turn, ++take) {
            const Song song = dance(drum, static_cast<Bass>(turn / 2), tempos[take % tempos.size()], take);
            const std::vector<Event> beats = beats_of(song.samples);
            score.add(beats, song.onsets);
            EXPECT_TRUE(std::ranges::equal(beats, beats_of(song.samples, 0.0316F), {}, &Event::tick, &Event::tick));
        }
    }
    std::printf("%.0f kicks: precision %.3f, recall %.3f\n", score.wanted, score.precision(), score.recall());
    return score;
}

TEST(Onsets, KicksLandWithinAFrameUnderBassPadsHatsAndSnares) {
    const Score score = score_of(drums);
    EXPECT_GE(score.precision(), 0.97);
    EXPECT_GE(score.recall(), 0.98);
}

TEST(Onsets, MostKicksThatAreThemselvesBassNotesAreFoundUnderABassLine) {
    const Score score = score_of(tuned_drums);
    EXPECT_GE(score.precision(), 0.85);
    EXPECT_GE(score.recall(), 0.85);
}

TEST(Onsets, MusicWithNoKickGivesItsNotesHighOrLow) {
    for (const double key : {524.0, 262.0, 131.0, 65.5}) {
        Band band(10.0);
        std::vector<double> notes;
        constexpr std::array steps{0, 4, 7, 12, 11, 7, 2, 5, 9, -3};
        for (double at = 0.5; at < 9.5; at += notes.size() % 3 == 0 ? 0.5 : 0.27) {
            const double hertz = key * std::exp2(steps[notes.size() % steps.size()] / 12.0);
            band.note(at, 2.0, hertz, 0.2 + 0.05 * band.noise(), 0.35, 5);
            notes.push_back(at);
        }
        Score score;
        score.add(beats_of(band.samples), notes);
        std::printf("%.0f notes from %.0f Hz: precision %.3f, recall %.3f\n", score.wanted, key, score.precision(),
                    score.recall());
        // Bass notes that ring into one another give only the main ones.
        EXPECT_GE(score.precision(), key > 100.0 ? 0.95 : 0.9);
        EXPECT_GE(score.recall(), key > 100.0 ? 0.95 : 0.5);
    }
}

TEST(Onsets, SilenceHissAndSteadySoundsFireNone) {
    EXPECT_THAT(beats_of({}), testing::IsEmpty());
    Band band(8.0);
    EXPECT_THAT(beats_of(band.samples), testing::IsEmpty());
    band.add(0.0, 8.0, [&](double) { return 0.001 * band.noise(); });
    EXPECT_THAT(beats_of(band.samples), testing::IsEmpty());

    // Its own start is an onset.
    band.note(0.0, 9.0, 55.0, 0.3, 100.0, 4);
    band.pad(0.0, 9.0, 220.0, 0.05);
    band.add(0.0, 8.0, [&](double) { return 0.1 * band.noise(); });
    for (const Event& beat : beats_of(band.samples)) EXPECT_LE(beat.tick, 1);
}

TEST(Onsets, ASofterKickIsAWeakerBeat) {
    Band band(2.0);
    for (const double at : {0.0, 0.5, 1.0, 1.5}) band.kick(at, drums[0], at == 1.0 ? 0.5 : 0.8);
    const std::vector<Event> beats = beats_of(band.samples);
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
