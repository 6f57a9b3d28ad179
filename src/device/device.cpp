#include "device/device.hpp"

#include <algorithm>
#include <cstring>

namespace wm {
namespace {

Bindings just(const Field& source) { return {.inputs = {source.storage()}, .input_count = 1}; }

// `call` is the kernel's generated struct: a FieldRef for each input, with the uniforms' words round them.
Bindings bindings_of(const Kernel& kernel, const void* call) {
    const auto* bytes = static_cast<const std::byte*>(call);
    Bindings bindings;
    std::size_t offset = 0;
    int word = 0;
    const auto take_words_until = [&](int end) {
        for (; word < end; offset += sizeof(std::uint32_t)) {
            std::memcpy(&bindings.words[word++], bytes + offset, sizeof(std::uint32_t));
        }
    };
    for (std::size_t input = 0; input < kernel.inputs.size(); ++input, offset += sizeof(FieldRef)) {
        take_words_until(kernel.inputs[input].words_before);
        offset += offset % alignof(FieldRef);  // padding is one word at most
        Storage* field = reinterpret_cast<const FieldRef*>(bytes + offset)->field->storage();
        check(field != nullptr, "a kernel's input has been allocated");
        check(field->spec.channels >= kernel.inputs[input].channels, "a field has the channels that a kernel reads");
        bindings.inputs[bindings.input_count++] = field;
    }
    take_words_until(kernel.uniform_words);
    return bindings;
}

Vec2 uv_in(Rect area, Vec2 place) { return (place - area.corner()) / area.extent(); }

// Equal areas give exactly the whole view.
Rect view_of(const Storage& input, const Storage& target) {
    if (!input.area || !target.area) return whole_view;
    const Vec2 corner = uv_in(*input.area, target.area->corner());
    return {corner.x, corner.y, target.area->width / input.area->width, target.area->height / input.area->height};
}

}  // namespace

void Device::clear(Field& target, float4 colour) {
    record({.kind = Pass::Kind::clear, .targets = {target.storage()}, .colour = colour});
}

void Device::copy(Field& target, const Field& source) {
    const FieldSpec& from = source.spec();
    const FieldSpec& to = target.spec();
    check(from.size == to.size && from.channels == to.channels && from.format == to.format, "a copy joins like fields");
    record({.kind = Pass::Kind::copy, .targets = {target.storage()}, .bindings = just(source)});
}

void Device::reduce(Field& result, const Field& source, Reduction reduction, Vec2 probe_at) {
    check(result.spec() == FieldSpec{{1, 1}, source.spec().channels}, "a reduction gives one float32 cell");
    check(source.spec().format != Format::unorm8, "a reduction reads floats");
    record({.kind = Pass::Kind::reduce,
            .targets = {result.storage()},
            .bindings = just(source),
            .reduction = reduction,
            .probe_at = uv_in(source.area(), probe_at)});
}

void Device::record_shade(Field& target, const Kernel& kernel, const void* call) {
    record_shade(target, kernel, call, {});
}

void Device::record_shade(Field& target, const Kernel& kernel, const void* call, const ShadeOptions& options) {
    record_shade({&target}, kernel, call, options);
}

void Device::record_shade(std::initializer_list<Field*> targets, const Kernel& kernel, const void* call,
                          const ShadeOptions& options) {
    check(kernel.product == Product::cells, "shade takes a SHADE kernel");
    check(targets.size() == kernel.output_channels.size(), "a shade has a target for each result");

    const Field& first = **targets.begin();
    const Size size = first.size();
    Pass pass{.kind = Pass::Kind::shade,
              .kernel = &kernel,
              .bindings = bindings_of(kernel, call),
              .blend = options.blend,
              .area = first.area(),
              .region = options.region.value_or(CellRange{0, 0, size.width, size.height}),
              .dither = options.dither};
    if (pass.region.empty()) return;
    check(pass.region.left >= 0 && pass.region.top >= 0 && pass.region.right <= size.width &&
              pass.region.bottom <= size.height,
          "a region lies within its target");

    for (std::size_t input = 0; input < kernel.inputs.size(); ++input) {
        pass.views[input] = view_of(*pass.bindings.inputs[input], *first.storage());
    }

    std::size_t output = 0;
    for (const Field* target : targets) {
        const FieldSpec& spec = target->spec();
        check(spec.size == size && spec.channels == kernel.output_channels[output], "a target fits its result");
        check(options.blend == Blend::replace || spec.format != Format::float32, "float32 is never blended into");
        check(options.blend != Blend::over || spec.channels == 4, "a shade that blends over has alpha");
        pass.targets.at(output++) = target->storage();
    }
    record(pass);
}

void Device::record_scatter(Field& target, const Kernel& kernel, const void* call, const ScatterOptions& options) {
    check(kernel.product != Product::cells, "scatter takes a SCATTER kernel");
    check(target.spec().format == Format::float16, "marks go into float16 layers");
    check(options.blend != Blend::replace, "marks are added or laid over");
    check((kernel.product == Product::sprites) == (options.atlas != nullptr), "sprites, and only they, have an atlas");

    const int cells = static_cast<int>(options.grid.area());
    Pass pass{.kind = Pass::Kind::scatter,
              .targets = {target.storage()},
              .kernel = &kernel,
              .bindings = bindings_of(kernel, call),
              .blend = options.blend,
              .area = target.area(),
              .instance_grid = options.grid,
              .instance_count = std::min(options.count.value_or(cells), cells)};
    pass.views.fill(whole_view);
    if (options.atlas != nullptr) {
        check(options.atlas->spec().format == Format::unorm8, "an atlas is unorm8");
        pass.bindings.inputs.at(pass.bindings.input_count++) = options.atlas->storage();
    }
    if (pass.instance_count > 0) record(pass);
}

void Device::record(const Pass& pass) {
    for (Storage* target : pass.targets) {
        if (target == nullptr) continue;
        check(!pass.reads(target), "a pass does not read its own target");
        ++target->version;
    }
    pending_.push_back(pass);
}

void Device::flush() {
    if (pending_.empty()) return;
    execute(pending_);
    pending_.clear();
}

void Device::flush_if_used(const Storage& storage) {
    const auto uses = [&](const Pass& pass) { return pass.reads(&storage) || pass.writes(&storage); };
    if (std::any_of(pending_.begin(), pending_.end(), uses)) flush();
}

}  // namespace wm
