// What sets the cells' motion in each tick: the patterns' turns, the pointer, and the slow cycles.
#include "effects/vortex/vortex.hpp"

namespace wm::vortex {
namespace {

constexpr float pointer_fade = 0.08F;  // how much the wake and the well fade in or out in a tick
constexpr float title_rush = 3.0F;     // the extra speed at a title's start and end, as a multiple of the usual flow
constexpr double endless_turn = 1e15;  // ticks
constexpr std::uint32_t scramble_stream = 0x53435241;

float eased_toward(float level, bool on) { return std::clamp(level + (on ? pointer_fade : -pointer_fade), 0.0F, 1.0F); }

// How many whole turns the scene's clock has had, in this lap if it loops. The margin is for rounding.
int turns_before(TickIndex tick, const LoopClock& loop, double turn_ticks) {
    return static_cast<int>((static_cast<double>(loop.within(tick)) + 1e-6) / turn_ticks);
}

}  // namespace

void Vortex::step(const Step& s) {
    now.motion.kaleidoscope = modifiers(s).kaleidoscope;
    now.motion.ticks = s.is_first ? s.tick : s.tick + 1;
    if (s.is_first) {
        start_clocks(s);
    } else {
        take_turns(s);
        follow_input(s);
        advance_clocks(s);
    }
    // The first step fills every cell, as the tick before this one might have.
    const Steering steering = steer(s, now.motion);
    copy(s, steering, latest(s, seconds_at(now.motion.ticks)).progress, s.loop.within(s.tick) - (s.is_first ? 1 : 0),
         s.is_first ? 1.0F : reroll);
    move_chains(s, steering.course);
}

void Vortex::read(const Moment& moment, Value& readings) const {
    readings["pattern"] = name_of(now.motion.pattern);
    readings["ripples"] = ripples();
    readings["cells"] = static_cast<int>(grid_size(moment).area());
}

// A title's words come a little after its field, and go before it.
VortexShowing Vortex::latest(const Moment& moment, double /*time*/) const {
    const Progress& progress = moment.progress;
    return {&vortex_text(moment.text),
            {std::clamp(1.1F * progress.arrived() - 0.09F, 0.0F, 1.0F), std::min(progress.left() / 0.75F, 1.0F)},
            letters_key(moment, ticks_until(progress.start))};
}

std::uint32_t Vortex::letters_key(const Context& context, TickIndex began) {
    return hash(context.seed, scramble_stream, context.loop.within(began));
}

int Vortex::pattern_of(int turn, const Context& context) const {
    if (now.is_hidden) return hidden_pattern;
    return pattern && !now.is_strayed ? static_cast<int>(*pattern) : pattern_in_turn(turn, family, context.seed);
}

void Vortex::next_turn(TickIndex tick) {
    ++now.turn;
    now.turn_began = tick;
    now.is_hidden = false;
}

int Vortex::ripples() const {
    return static_cast<int>(std::ranges::count_if(now.motion.ripples, [&](const VortexMotion::Ripple& ripple) {
        return seconds_since(ripple.began, seconds_at(now.motion.ticks)) < ripple_time;
    }));
}

// The ticks in one pattern's turn. The patterns' own cycles are longer than a loop, so a lap is divided into whole
// turns, and each restarts its pattern's clock while the last one fades. The glyphs flow on regardless.
double Vortex::turn_ticks(const LoopClock& loop) const {
    if (pattern && !now.is_hidden) return loop.ticks > 0 ? static_cast<double>(loop.ticks) : endless_turn;
    if (loop.ticks > 0) return ticks_per_second / loop.rate(1.0 / pattern_time);
    return static_cast<double>(ticks_until(pattern_time));
}

float Vortex::crossfade_time(const LoopClock& loop) const {
    const float longest = loop.ticks > 0 ? static_cast<float>(0.9 * turn_ticks(loop) / ticks_per_second) : crossfade;
    return std::max(std::min(crossfade, longest), tick_seconds);
}

// A title starts its clocks where they would be if they had run from time zero, so that a series of titles goes through
// the patterns.
void Vortex::start_clocks(const Step& s) {
    const bool loops = s.loop.ticks > 0;
    const double turn_time = turn_ticks(s.loop) / ticks_per_second;
    const TickIndex elapsed = s.is_timed ? s.loop.within(s.tick) : 0;
    const double time = seconds_at(elapsed);
    const int past = turns_before(elapsed, s.loop, turn_ticks(s.loop));
    const double age = time - past * turn_time;
    now.turn = loops ? past : now.turn + past;
    now.turn_began = s.tick - ticks_until(age);
    now.breath = phase(time, s.loop.rate(1.0 / breath_time));
    now.drift = static_cast<float>(std::fmod(chromatic_drift * time, 360.0));

    VortexMotion& motion = now.motion;
    motion.pointer = s.extent * 0.5F;
    motion.pattern = pattern_of(now.turn, s);
    motion.pace = flow * tick_seconds;
    motion.clock = flow * (loops ? age : time);
    if (past == 0) return;
    motion.fading_pattern = pattern_of(now.turn - 1, s);
    motion.fading_lead = loops ? flow * turn_time : 0.0;
    motion.faded = std::clamp(static_cast<float>(age) / crossfade_time(s.loop), 0.0F, 1.0F);
}

void Vortex::take_turns(const Step& s) {
    const double ticks = turn_ticks(s.loop);
    const int due = turns_before(s.tick, s.loop, ticks);
    const bool starts_anew = s.loop.ticks > 0 && s.tick > now.turn_began &&
                             (s.loop.begins(s.tick) || due != turns_before(s.tick - 1, s.loop, ticks));
    if (starts_anew) now.turn = due;
    if (s.loop.ticks == 0 && static_cast<double>(s.tick - now.turn_began) >= ticks) next_turn(s.tick);

    VortexMotion& motion = now.motion;
    if (const int wanted = pattern_of(now.turn, s); wanted != motion.pattern || starts_anew) {
        if (motion.faded > 0.5F) motion.fading_pattern = motion.pattern;
        motion.fading_lead = starts_anew ? std::exchange(motion.clock, 0.0) : 0.0;
        motion.pattern = wanted;
        motion.faded = 0.0F;
    }
    motion.faded = std::min(motion.faded + tick_seconds / crossfade_time(s.loop), 1.0F);
}

void Vortex::follow_input(const Step& s) {
    VortexMotion& motion = now.motion;
    for (const InputEvent& input : s.inputs) {
        if (const auto* beat = std::get_if<Beat>(&input)) motion.launch({centre(s) * s.extent, s.tick, beat->strength});
        if (const auto* click = std::get_if<Click>(&input)) motion.launch({click->at * s.extent, s.tick, 1.0F});
    }
    motion.well = eased_toward(motion.well, modifiers(s).well && s.pointer);
    motion.wake = eased_toward(motion.wake, modifiers(s).wake && s.pointer);
    motion.pointer = s.pointer.value_or(motion.pointer);
}

// The clocks integrate their rates, so that a change of rate makes no jump.
void Vortex::advance_clocks(const Step& s) {
    now.breath = s.loop.ticks > 0 ? phase(s.time, s.loop.rate(1.0 / breath_time))
                                  : std::fmod(now.breath + tick_seconds / breath_time, 1.0F);
    // The flow is faster while a title enters and leaves, and during an untimed scene's opening.
    const float rush = 1.0F + title_rush * (2.0F - s.progress.arrived() - opening_of(s) + s.progress.left());
    now.motion.pace = rush * flow * tick_seconds * (1.0F + breath * std::sin(angle_at(now.breath, 1.0)));
    now.motion.clock += now.motion.pace;

    now.drift = chromatic_drift == 0.0F ? 0.0F : std::fmod(now.drift + chromatic_drift * tick_seconds, 360.0F);
    // A lap is seldom long enough for the hue to go round the wheel, so in a loop it swings to and fro once a lap.
    if (s.loop.ticks > 0)
        now.drift = chromatic_drift * static_cast<float>(s.loop.seconds() / 4.0) * std::sin(s.loop.angle(s.time, 1e-9));
}

}  // namespace wm::vortex
