#include "hosts/export/soundtrack.hpp"

#include <algorithm>
#include <cerrno>

#include "hosts/common/console.hpp"
#include "hosts/common/mixer.hpp"

namespace wm {
namespace {

Error cannot_write() { return system_failure("a temporary file for the sound", "write", errno); }

}  // namespace

Result<Soundtrack> Soundtrack::open() {
    Soundtrack track;
    track.file_.reset(std::tmpfile());
    if (!track.file_) return cannot_write();
    return track;
}

Status Soundtrack::append(Stage& stage, double from, double to) {
    Mixer mixer;
    std::vector<float> samples;
    while (mixer.position() < samples_in(to)) {
        const std::int64_t first = mixer.position();
        samples.resize(std::min<std::int64_t>(sample_rate, samples_in(to) - first));
        if (stage.effect().has_sound) stage.play_to(static_cast<double>(first + std::ssize(samples)) / sample_rate);
        for (const Signal& signal : stage.signals()) {
            if (signal.sound) mixer.add(signal.sound, samples_in(signal.time));
        }
        mixer.mix(samples);
        const auto wanted =
            std::span(samples).subspan(std::clamp<std::int64_t>(samples_in(from) - first, 0, std::ssize(samples)));
        if (std::fwrite(wanted.data(), sizeof(float), wanted.size(), file_.get()) != wanted.size())
            return cannot_write();
    }
    stage.restart();
    if (std::fflush(file_.get()) != 0) return cannot_write();
    return {};
}

int Soundtrack::descriptor() {
    std::rewind(file_.get());
    return fileno(file_.get());
}

}  // namespace wm
