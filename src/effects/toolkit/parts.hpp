// The members in which an effect keeps its state. Each registers itself, so that the player can save and restore it.
// Anything else that an effect keeps must be derivable from these members, its text and its parameters.
#pragma once

#include <cstring>
#include <span>
#include <vector>

#include "effects/toolkit/context.hpp"

namespace wm {

class Part;

struct PartOwner {
    std::vector<Part*> parts;
};

class Part {
  public:
    explicit Part(PartOwner* owner) { owner->parts.push_back(this); }
    virtual ~Part() = default;
    Part(const Part&) = delete;
    Part& operator=(const Part&) = delete;

    // The player calls this before the first step, and whenever the context or a parameter has changed.
    virtual void adapt(const Context& /*context*/) {}
    // A part stores its state either as plain bytes or as a field of floats.
    virtual std::span<const std::byte> bytes() const { return {}; }
    virtual void restore(std::span<const std::byte> /*saved*/) {}
    virtual Field* field() { return nullptr; }
};

// State that is one copyable struct. It derives from the struct, so the members are used directly.
template <typename Plain>
struct State : Plain, Part {
    static_assert(std::is_trivially_copyable_v<Plain>);

    explicit State(PartOwner* owner) : Plain{}, Part(owner) {}

    std::span<const std::byte> bytes() const override {
        return std::as_bytes(std::span(static_cast<const Plain*>(this), 1));
    }
    void restore(std::span<const std::byte> saved) override {
        Plain plain;  // copied by assignment, since a base's padding may hold other members
        std::memcpy(static_cast<void*>(&plain), saved.data(), sizeof plain);
        static_cast<Plain&>(*this) = plain;
    }
};

// State that is a vector of copyable structs, such as one for each letter.
template <typename Plain>
struct StateList : std::vector<Plain>, Part {
    static_assert(std::is_trivially_copyable_v<Plain>);

    explicit StateList(PartOwner* owner) : Part(owner) {}

    std::span<const std::byte> bytes() const override { return std::as_bytes(std::span(this->data(), this->size())); }
    void restore(std::span<const std::byte> saved) override {
        this->resize(saved.size() / sizeof(Plain));
        std::ranges::copy(saved, std::as_writable_bytes(std::span(this->data(), this->size())).begin());
    }
};

// A double-buffered field, which a kernel can both read and replace.
class Buffer : public Field, public Part {
  public:
    using Part::Part;

    // Replaces the buffer with a kernel's result, `times` times over for sub-steps.
    template <typename Call>
    void update(const Call& call, int times = 1) {
        for (int time = 0; time < times; ++time) {
            device().shade(next(), call);
            flip();
        }
    }

    // Updates two buffers from a kernel with two results. The second result replaces `other`.
    template <typename Call>
    void update_with(Buffer& other, const Call& call) {
        device().shade({&next(), &other.next()}, call);
        flip();
        other.flip();
    }

    void clear() { device().clear(*this); }
    Field* field() override { return this; }

    // To update the buffer by any other pass, draw into next() and then call flip().
    Field& next() {
        next_.fit(device(), spec());
        next_.cover(area());
        return next_;
    }
    void flip() { std::swap<Field>(*this, next_); }

  private:
    Field next_;
};

// A sum, maximum or probe of a field that steers a simulation. Read it `delay` ticks after it is measured, so that a
// GPU never stalls.
class AsyncReduction : public Part {
  public:
    using Part::Part;

    static constexpr TickIndex delay = 3;

    void measure(const Field& source, Reduction reduction, Vec2 at = {}) {
        cell_.fit(source.device(), {{1, 1}, source.spec().channels});
        source.device().reduce(cell_, source, reduction, at);
        cell_.prefetch();
    }
    // The last result. There is none before the first measurement, or after `forget`.
    std::optional<float4> read() const { return cell_ ? std::optional(value_in(cell_)) : std::nullopt; }
    void forget() { cell_ = {}; }

    Field* field() override { return &cell_; }

  private:
    Field cell_;
};

}  // namespace wm
