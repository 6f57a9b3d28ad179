// A field in main memory.
#pragma once

#include <array>
#include <vector>

#include "core/picture.hpp"
#include "device/cpu/floats.hpp"
#include "device/cpu/tiles.hpp"
#include "device/pass.hpp"

namespace wm::cpu {

// The device works through a field in bands of this many rows. They are few enough that a band of every layer in a
// drawing stays in the second-level cache.
inline constexpr int band_rows = 16;

struct Band {
    int top = 0;
    int bottom = 0;
    int worker = 0;
    int lead = 0;  // rows at its top that are margin
};

// One row of a field: a plane of floats for each channel, or interleaved bytes.
struct FieldRow {
    std::array<float*, 4> planes{};
    std::uint8_t* bytes = nullptr;
    TileSet* occupied = nullptr;  // every tile outside it holds zeros
};

class CellBuffer final : public Storage {
  public:
    explicit CellBuffer(const FieldSpec& field_spec);

    // Wraps a frame whose memory the caller owns.
    explicit CellBuffer(Pixels pixels);
    void move_to(Pixels pixels);

    // A transient field holds either all its rows, or one band for each worker. `margin` is 1 if each band is drawn
    // with an extra row above and below, and otherwise 0.
    void hold_whole();
    void hold_bands(int workers, int margin);
    int margin() const { return margin_; }
    // The band with its margin rows added. These are the rows to draw before a later pass reads `band`.
    Band with_margin(const Band& band) const;

    bool has_bytes() const { return spec.format == Format::unorm8; }
    const Tiling& tiling() const { return tiling_; }
    std::size_t pitch() const { return pitch_; }
    FieldRow row(int y, const Band& band = {});
    TableView table();

    void fill(const FieldRow& cells, Columns columns, float4 colour) const;
    void erase(const FieldRow& cells, TileSet tiles, Columns within) const;
    // Copies a row from a field of the same width, format and channels.
    void copy(const FieldRow& to, const FieldRow& from) const;

    void write(std::span<const float> values) override;
    void write(std::span<const std::uint8_t> values) override;
    void read(std::span<float> values) override;
    void read(std::span<std::uint8_t> values) override;

  private:
    static constexpr int held_rows = band_rows + 2;  // a worker's band and both margin rows

    void hold(int rows);

    Tiling tiling_;
    std::size_t pitch_;  // floats from plane to plane, or bytes from row to row
    AlignedFloats floats_;
    std::vector<std::uint8_t> own_bytes_;
    std::uint8_t* bytes_ = nullptr;
    std::vector<TileSet> occupied_;
    bool banded_ = false;
    int margin_ = 0;
};

inline CellBuffer& cells_of(Storage* storage) { return static_cast<CellBuffer&>(*storage); }

inline FieldRow CellBuffer::row(int y, const Band& band) {
    const auto held = static_cast<std::size_t>(banded_ ? band.worker * held_rows + 1 + y - band.top - band.lead : y);
    if (has_bytes()) return {.bytes = bytes_ + held * pitch_, .occupied = &occupied_[held]};
    // With no loop, a row can stay in registers. Channels that the field lacks repeat its first.
    float* first = floats_.data() + held * spec.channels * pitch_;
    const auto plane = [&](int channel) { return first + (channel < spec.channels ? channel * pitch_ : 0); };
    return {.planes = {first, plane(1), plane(2), plane(3)}, .occupied = &occupied_[held]};
}

}  // namespace wm::cpu
