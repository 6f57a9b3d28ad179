#include "effects/sidechain/dots.hpp"

#include "core/random.hpp"

namespace wm::sidechain {
namespace {

constexpr int row_length = 256;
constexpr float least_pixels = 3.5F;    // between particles that can be told apart
constexpr float coarsest_grid = 20.0F;  // an em, on which any letter is still legible
constexpr float headline_em = 0.3F;     // larger letters get a finer grid
constexpr float least_ink = 0.12F;
constexpr std::uint32_t first_stream = 8;

struct Particle {
    int link = 0;
    int column = 0;
    int row = 0;
    Vec2 at;  // ems
    float ink = 0.0F;
};

// Columns are fitted to the ink and rows to the baseline, so that stems and feet are clean.
void add_particles(std::vector<Particle>& particles, const Rigging& rigging, int link, float pitch) {
    const Shape& shape = *rigging.shape;
    const int index = rigging.links[link].cluster;
    const Rect& ink = shape.clusters[index].ink;
    const float baseline = shape.lines[shape.clusters[index].line].baseline;
    const float top = baseline + pitch * std::floor((ink.y - baseline) / pitch);
    const Size size{std::max(1, static_cast<int>(std::lround(ink.width / pitch))),
                    std::max(1, static_cast<int>(std::ceil((ink.bottom() - top) / pitch)))};
    const Rect area{ink.x, top, ink.width, pitch * size.extent().y};
    const Coverage coverage = shape.draw(area, size, index);
    for (int row = 0; row < size.height; ++row) {
        for (int column = 0; column < size.width; ++column) {
            const float share = static_cast<float>(coverage.pixels[row * size.width + column]) / 255.0F;
            if (share < least_ink) continue;
            const Vec2 part = (Size{column, row}.extent() + Vec2{0.5F, 0.5F}) / size.extent();
            const Vec2 at = area.corner() + area.extent() * part - rigging.links[link].home;
            particles.push_back({link, column, row, at / shape.em, share});
        }
    }
}

}  // namespace

void Dots::print(const Rigging& rigging, const Params& params, const Context& context, float pixel) {
    const float em = rigging.shape->em;
    const float grid = static_cast<float>(params.grid) * std::sqrt(std::max(em / headline_em, 1.0F));
    pitch = std::max(em / grid, std::min(least_pixels * pixel, em / coarsest_grid));
    const Recipe wanted{rigging.shape, pitch, params.disorder, params.dust};
    if (wanted == printed_) return;
    printed_ = wanted;

    std::vector<Particle> particles;
    for (int link = 0; link < rigging.count(); ++link) add_particles(particles, rigging, link, pitch);

    std::vector<float> places;
    std::vector<float> traits;
    for (std::uint32_t index = 0; index < particles.size(); ++index) {
        const Particle& particle = particles[index];
        std::uint32_t stream = first_stream;
        const auto chance = [&] { return unit_interval(hash(context.seed, stream++, 0, index)); };
        const auto bell = [&] {
            float sum = -1.5F;
            for (int term = 0; term < 3; ++term) sum += chance();
            return 1.6F * sum;
        };
        const auto add = [&](float z, float w, float dust) {
            places.insert(places.end(), {particle.at.x, particle.at.y, z, w});
            traits.insert(traits.end(), {static_cast<float>(particle.link), particle.ink, dust, chance()});
        };
        // Alternate rows and columns lie on four parallel faces of a hypercube. Disorder curls those, and then frays
        // them.
        const float curl = 6.5F * particle.at.y + 4.0F * particle.at.x + 2.1F * static_cast<float>(particle.link);
        const auto disturbed = [&](bool side, float wave) {
            const float order = 1.0F - params.disorder;
            return order * (side ? 0.8F : -0.8F) + params.disorder * (2.4F * order * wave + params.disorder * bell());
        };
        const float z = disturbed(particle.row % 2 == 0, std::cos(curl));
        const float w = disturbed((particle.column + particle.row) % 2 == 0, std::sin(curl));
        add(z, w, 0.0F);
        if (chance() < params.dust) {
            const float stray = 1.5F * bell();
            add(stray, 1.5F * bell(), 1.0F);
        }
    }

    count = static_cast<int>(places.size() / 4);
    const FieldSpec spec{{row_length, count / row_length + 1}, 4};
    for (const auto& [field, values] : {std::pair{&homes, &places}, std::pair{&natures, &traits}}) {
        values->resize(spec.value_count());
        field->fit(context.device, spec);
        field->write(*values);
    }
}

}  // namespace wm::sidechain
