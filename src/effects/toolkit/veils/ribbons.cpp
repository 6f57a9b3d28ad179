#include "effects/toolkit/veils/ribbons.hpp"

namespace wm {
namespace {

using namespace veils;

constexpr float half_turn = std::numbers::pi_v<float>;

// The fields of nodes and of rows cover the same area, so that a row's single cell is stretched along its nodes.
constexpr Rect whole_lattice{0.0F, 0.0F, 1.0F, 1.0F};

Field column_of(Device& device, const std::vector<float4>& cells) {
    Field column(device, {{1, static_cast<int>(cells.size())}, 4});
    column.cover(whole_lattice);
    column.write(std::span(&cells[0].x, 4 * cells.size()));
    return column;
}

}  // namespace

void Ribbons::plant(const Step& step, const std::vector<Root>& roots, const RibbonForm& form, std::uint32_t key) {
    roots_.assign(roots.begin(), roots.end());
    static_cast<Planted&>(planted_) = {form, key};
    static_cast<Field&>(nodes) =
        Field(step.device, {{form.columns, std::max(form.across * static_cast<int>(roots.size()), 1)}, 4});
    nodes.cover(whole_lattice);
}

const Ribbons::Rows& Ribbons::rows(const Moment& moment, const Surroundings& round) const {
    return rows_.get({moment.text.id, round.height, planted_.form, planted_.key}, [&] {
        const RibbonForm& form = planted_.form;
        const auto last = static_cast<float>(form.across - 1);
        std::vector<float4> homes;
        std::vector<float4> traits;
        std::uint32_t number = planted_.key;
        const auto chance = [&] { return unit_interval(scramble(number++)); };
        for (const Root& root : roots_) {
            // The text may have changed while paused, before any step could replant the roots.
            const Rect ink = root.glyph < std::ssize(moment.text.glyphs) ? moment.text.glyphs[root.glyph].ink : Rect{};
            const Vec2 centre = ink.corner() + root.within * ink.extent();
            const float radius = form.radius * round.height * mix(0.6F, 1.4F, chance());
            // A few ribbons span little depth, and so stay fine threads.
            const float breadth = chance() < form.threads ? 0.22F : 1.0F;
            const float front = chance() * (1.0F - breadth * form.depth);
            const float angle = 2.0F * half_turn * chance();
            const float phase = chance();
            const float mass = mix(0.4F, 1.6F, chance()) * mix(0.15F, 1.0F, breadth) / last;
            for (int row = 0; row < form.across; ++row) {
                const float along = static_cast<float>(row) / last;
                const Vec2 home =
                    centre + Vec2{std::cos(angle + 3.5F * along), std::sin(angle + 3.5F * along)} * (radius * breadth);
                homes.push_back({home.x, home.y, front + breadth * form.depth * along, phase});
                // A row draws the cells between it and the next, so the last draws none.
                const float share = 1.2F * std::max(std::sin(half_turn * (along + 0.5F / last)), 0.0F);
                traits.push_back({ink.centre().x, ink.centre().y, mass * share, angle / (2.0F * half_turn)});
            }
        }
        return Rows{column_of(moment.device, homes), column_of(moment.device, traits)};
    });
}

void Ribbons::stream(const Step& step, const Surroundings& round, const Field& progress, const Field& u, const Field& v,
                     float seconds, float life) {
    if (roots_.empty()) return;
    const Field& homes = rows(step, round).homes;
    const double rate = step.loop.rate(1.0 / life);
    const Field& born = step.shade(placement_of(homes), BirthMass{homes, progress, to_float4(progress.area())});
    nodes.update(Streamed{nodes, homes, born, u, v, to_float4(u.area()), phase(step.time, rate),
                          static_cast<float>(planted_.form.columns - 1), static_cast<float>(1.0 / rate), seconds,
                          planted_.form.sway * round.height});
}

void Ribbons::release(const Step& step, const Surroundings& round, Vec2 place) {
    if (roots_.empty()) return;
    const auto across = static_cast<float>(planted_.form.across);
    const auto first = static_cast<float>(planted_.released++ % roots_.size()) * across;
    nodes.update(Released{nodes, first, across, static_cast<float>(planted_.form.columns - 1), place,
                          planted_.form.radius * round.height, step.tick_key(0)});
}

void Ribbons::drift(const Step& step, const Surroundings& round, const Field& u, const Field& v, float seconds,
                    float life) {
    if (planted_.released == 0) return;
    nodes.update(Drifted{nodes, rows(step, round).homes, u, v, to_float4(u.area()), seconds, seconds / life});
}

void Ribbons::draw(const Moment& moment, const Surroundings& round, const Field& progress, RibbonLook look,
                   const RibbonLayers& layers) const {
    if (roots_.empty() || look.mass <= 0.0F) return;
    const Rows& own = rows(moment, round);
    const auto gaps = static_cast<float>(planted_.form.columns - 1);
    look.mass *= round.height * round.height / gaps;
    look.height = round.height;
    const Field& turns = moment.shade(placement_of(own.homes),
                                      RowProgress{own.homes, own.traits, progress, to_float4(progress.area()), look});
    const Field& placed =
        moment.shade(placement_of(nodes), Placed{nodes, own.homes, own.traits, turns, look}, Format::float32);
    const float widest = 3.2F / placement_of(layers.fine).cells_per_unit().y;
    moment.device.scatter(layers.fine, LatticeCell{placed, own.homes, look, gaps, 0.0F, widest},
                          {.grid = nodes.size()});
    moment.device.scatter(layers.coarse, LatticeCell{placed, own.homes, look, gaps, widest, 1e9F},
                          {.grid = nodes.size()});
}

}  // namespace wm
