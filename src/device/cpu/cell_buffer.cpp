#include "device/cpu/cell_buffer.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace wm::cpu {
namespace {

template <typename T>
TileSet occupied_tiles(std::span<const T> row, const Tiling& tiling, int channels) {
    const std::size_t tile_values = static_cast<std::size_t>(tiling.tile_width()) * channels;
    TileSet occupied = 0;
    for (TileSet tile = 1; !row.empty(); tile <<= 1U) {
        const auto values = row.first(std::min(tile_values, row.size()));
        if (std::any_of(values.begin(), values.end(), [](T value) { return value != 0; })) occupied |= tile;
        row = row.subspan(values.size());
    }
    return occupied;
}

std::uint8_t to_byte(float value) {
    return static_cast<std::uint8_t>(std::lround(255.0F * std::clamp(value, 0.0F, 1.0F)));
}

}  // namespace

CellBuffer::CellBuffer(const FieldSpec& field_spec)
    : Storage(field_spec),
      tiling_(spec.size.width),
      pitch_(pitch_for(spec.size.width) * (has_bytes() ? spec.channels : 1)) {
    if (spec.lifetime == Lifetime::kept) hold_whole();
}

CellBuffer::CellBuffer(Pixels pixels) : Storage({pixels.size, 4, Format::unorm8}), tiling_(spec.size.width), pitch_(0) {
    move_to(pixels);
}

void CellBuffer::move_to(Pixels pixels) {
    bytes_ = pixels.data;
    pitch_ = pixels.stride;
    occupied_.assign(spec.size.height, all_tiles);
}

void CellBuffer::hold_whole() {
    banded_ = false;
    margin_ = 0;
    hold(spec.size.height);
}

void CellBuffer::hold_bands(int workers, int margin) {
    banded_ = true;
    margin_ = margin;
    hold(workers * held_rows);
}

Band CellBuffer::with_margin(const Band& band) const {
    const int lead = std::min(margin_, band.top);
    return {band.top - lead, std::min(band.bottom + margin_, spec.size.height), band.worker, lead};
}

void CellBuffer::hold(int rows) {
    if (static_cast<std::size_t>(rows) <= occupied_.size()) return;
    occupied_.assign(rows, 0);
    if (has_bytes()) {
        // A vector that is loaded for a sprite may begin before the first row.
        constexpr std::size_t lead = 4 * widest_lanes;
        own_bytes_.assign(lead + rows * pitch_, 0);
        bytes_ = own_bytes_.data() + lead;
    } else {
        floats_.hold_at_least(rows * pitch_ * spec.channels);
    }
}

TableView CellBuffer::table() {
    const int pitch = static_cast<int>(pitch_);
    if (has_bytes()) return {nullptr, bytes_, spec.size, spec.channels, pitch / spec.channels, 0};
    return {floats_.data(), nullptr, spec.size, spec.channels, pitch * spec.channels, pitch};
}

void CellBuffer::fill(const FieldRow& cells, Columns columns, float4 colour) const {
    const std::array values{colour.x, colour.y, colour.z, colour.w};
    if (!has_bytes()) {
        for (int channel = 0; channel < spec.channels; ++channel) {
            std::fill_n(cells.planes[channel] + columns.left, columns.count(), values[channel]);
        }
    } else {
        // One cell, and then twice as many with each copy.
        std::uint8_t* first = cells.bytes + columns.left * spec.channels;
        std::transform(values.begin(), values.begin() + spec.channels, first, to_byte);
        const int total = columns.count() * spec.channels;
        for (int done = spec.channels; done < total; done *= 2) {
            std::memcpy(first + done, first, std::min(done, total - done));
        }
    }
    *cells.occupied |= tiling_.touched_by(columns);
}

void CellBuffer::erase(const FieldRow& cells, TileSet tiles, Columns within) const {
    tiles &= *cells.occupied;
    if (tiles == 0) return;
    tiling_.for_each_run(tiles, within, [&](Columns run) {
        if (has_bytes()) {
            std::memset(cells.bytes + run.left * spec.channels, 0, run.count() * spec.channels);
            return;
        }
        for (int channel = 0; channel < spec.channels; ++channel) {
            std::memset(cells.planes[channel] + run.left, 0, run.count() * sizeof(float));
        }
    });
    *cells.occupied &= ~(tiles & tiling_.covered_by(within));
}

void CellBuffer::copy(const FieldRow& to, const FieldRow& from) const {
    if (has_bytes()) {
        std::memcpy(to.bytes, from.bytes, spec.size.width * spec.channels);
    } else {
        std::memcpy(to.planes[0], from.planes[0], pitch_ * spec.channels * sizeof(float));
    }
    *to.occupied = *from.occupied;
}

void CellBuffer::write(std::span<const float> values) {
    const int width = spec.size.width;
    const int channels = spec.channels;
    for (int y = 0; y < spec.size.height; ++y, values = values.subspan(width * channels)) {
        const FieldRow cells = row(y);
        for (int channel = 0; channel < channels; ++channel) {
            for (int x = 0; x < width; ++x) cells.planes[channel][x] = values[x * channels + channel];
        }
        *cells.occupied = occupied_tiles(values.first(width * channels), tiling_, channels);
    }
}

void CellBuffer::write(std::span<const std::uint8_t> values) {
    const int length = spec.size.width * spec.channels;
    for (int y = 0; y < spec.size.height; ++y, values = values.subspan(length)) {
        const FieldRow cells = row(y);
        std::memcpy(cells.bytes, values.data(), length);
        *cells.occupied = occupied_tiles(values.first(length), tiling_, spec.channels);
    }
}

void CellBuffer::read(std::span<float> values) {
    const int width = spec.size.width;
    const int channels = spec.channels;
    for (int y = 0; y < spec.size.height; ++y, values = values.subspan(width * channels)) {
        const FieldRow cells = row(y);
        for (int channel = 0; channel < channels; ++channel) {
            for (int x = 0; x < width; ++x) values[x * channels + channel] = cells.planes[channel][x];
        }
    }
}

void CellBuffer::read(std::span<std::uint8_t> values) {
    const int length = spec.size.width * spec.channels;
    for (int y = 0; y < spec.size.height; ++y, values = values.subspan(length)) {
        std::memcpy(values.data(), row(y).bytes, length);
    }
}

}  // namespace wm::cpu
