// Where each shard is. Shards do not collide, so each follows a formula, and any moment can be drawn without
// simulating.
#include "effects/shatter/shatter.hpp"

namespace wm::shatter {
namespace {

float chance_of(std::uint32_t random, std::uint32_t part) {
    return 2.0F * unit_interval(scramble(random + part)) - 1.0F;
}

Vec2 way_from(Vec2 from, Vec2 to, float softness) { return (to - from) / (length(to - from) + softness); }

// Turns a shard in space, about an axis in the picture and then about the line of sight.
void tumble(Posed& pose, std::uint32_t random, float angle, float scale) {
    const float heading = 3.1416F * chance_of(random, 1);
    const Vec2 over{std::cos(heading), std::sin(heading)};
    const Vec2 roll{std::cos(0.5F * angle * chance_of(random, 2)), std::sin(0.5F * angle * chance_of(random, 2))};
    const auto seen = [&](Vec2 axis) {
        const Vec2 flat = axis - over * (dot(axis, over) * (1.0F - std::cos(angle)));
        return Vec2{flat.x * roll.x - flat.y * roll.y, flat.x * roll.y + flat.y * roll.x} * scale;
    };
    pose.across = seen({1.0F, 0.0F});
    pose.down = seen({0.0F, 1.0F});
    const Vec2 tilt = over * (std::sin(angle) * std::copysign(1.0F, std::cos(angle)));
    pose.traits.x += 0.8F * tilt.x;
    pose.traits.y += 0.8F * tilt.y;
}

}  // namespace

std::size_t Shatter::pose_shards(const Canvas& c, const ShardSet& shard_set, Colour colour) const {
    const float height = surveyor.of(c).height;
    const Vec2 impact = c.text.ink.centre();
    const float left = c.progress.left();
    const float lasting = presence_of(c.progress);
    // A poster of large, bold letters shows a blow in the middle, where no pointer has given one.
    const bool is_posed = c.is_poster && blows.since > healing && height > 0.3F * std::min(c.extent.x, 1.0F) &&
                          surveyor.of(c).boldness() > 0.6F &&
                          !(c.keeps_shape || c.character_cells || (c.is_overlay && c.has_given_ink));
    const Vec2 struck_at = is_posed ? impact : blows.at;
    const float since = is_posed ? 0.16F : std::max(blows.since - c.lag * tick_seconds, 0.0F);
    const float throwing = force * (c.is_overlay ? 0.55F : 1.0F);
    const float flight = std::clamp(static_cast<float>(c.progress.out) * c.progress.own_share(), 0.8F, 2.0F);
    const auto chip_count =
        static_cast<std::uint32_t>(chips * std::min(5000.0F / static_cast<float>(shard_set.shards.size() + 1), 16.0F));
    poses_.clear();
    flying_.clear();
    // The list is allocated at its full size once, so that no later frame has to allocate.
    if (glints_.capacity() == 0) table_.upload(c.device, glints_ = std::vector<Glint>(6144));
    glints_.clear();
    poses_.reserve(2 * shard_set.shards.size());
    flying_.reserve(shard_set.shards.size());
    for (std::size_t number = 0; number < shard_set.shards.size(); ++number) {
        const Fragment& shard = shard_set.shards[number];
        const auto chance = [&](std::uint32_t part) { return chance_of(shard.random, part); };
        const Vec2 own = c.progress.of(shard.glyph);
        const float away = length(shard.centre - impact) / height;
        const Vec2 outward = way_from(impact, shard.centre, 0.05F * height) + Vec2{chance(3), chance(4)} * 0.35F;
        const float lightness = std::clamp(0.1F * height / shard.size, 0.6F, 2.0F);
        Posed pose{.piece = number, .pivot = shard.centre, .at = shard.centre, .colour = faded(colour, lasting)};

        // Cracks appear before the glass breaks, and close after the shards have joined.
        const float from_blow = length(shard.centre - struck_at) / height;
        const float blow =
            smoothstep(0.0F, 0.3F, 14.0F * since - from_blow) *
            smoothstep(is_posed ? 2.4F : 1.5F, 0.2F, from_blow + 1.5F * smoothstep(0.5F * healing, healing, since)) *
            (since < healing ? 1.0F : 0.0F);
        const float touch = blows.pressure * smoothstep(0.6F, 0.1F, length(shard.centre - blows.finger) / height);
        const float running = smoothstep(0.0F, 0.5F, left * (16.0F + 4.0F * c.text.ink.width / height) - away);
        pose.traits.z = std::max({smoothstep(1.0F, 0.8F, own.x), running, blow, touch, 0.6F * c.pulse});
        pose.traits.x = 0.22F * chance(5) * pose.traits.z;
        pose.traits.y = 0.22F * chance(6) * pose.traits.z;

        // Most pieces barely move at first, and a few are thrown far, so the word stays readable as it goes.
        // The blow itself knocks some loose before their turn.
        const bool is_knocked = std::abs(chance(16)) > std::min(0.15F + 0.7F * away, 0.97F);
        const float gone =
            std::max(own.y, is_knocked ? std::clamp(left / c.progress.own_share() - 0.035F * away, 0.0F, 1.0F) : 0.0F);
        const float time = flight * std::max(gone - 0.02F - 0.05F * std::abs(chance(7)) * std::min(away, 1.0F), 0.0F);
        const float speed =
            throwing * (0.22F + std::pow(std::abs(chance(8)), 5.0F) * (5.0F + 7.0F / (1.0F + 5.0F * away * away))) *
            std::sqrt(lightness);
        const auto flown = [&](Vec2 velocity, float seconds) {
            return (velocity * ((1.0F - std::exp(-0.7F * seconds)) / 0.7F) +
                    Vec2{0.0F, 1.9F * gravity * seconds * seconds}) *
                   height;
        };
        const float coming = 1.0F - std::min(own.x / (0.68F + 0.2F * chance(9)), 1.0F);
        const float jolt = blow * since * 9.0F * std::exp(1.0F - since * 9.0F) * smoothstep(0.8F, 0.0F, from_blow) *
                           (0.3F + std::pow(std::abs(chance(10)), 3.0F) * 2.2F);
        const Vec2 shift = flown(outward * speed, time) +
                           (outward + Vec2{chance(11), chance(12)} * 0.8F) *
                               (throwing * height * (1.0F + std::abs(chance(13))) * coming * std::sqrt(coming)) +
                           way_from(struck_at, shard.centre, 0.02F * height) * (0.09F * height * jolt) +
                           way_from(blows.finger, shard.centre, 0.1F * height) * (0.05F * height * touch);
        const float angle =
            lightness * chance(14) * (time * (2.5F + 1.5F * speed) + 5.0F * coming + 0.8F * jolt + 0.6F * touch);
        if (shift == Vec2{} && angle == 0.0F) {
            poses_.push_back(pose);
            continue;
        }
        // Some shards fly toward the camera, and are enlarged by perspective.
        const float nearness = 1.0F / (1.0F - std::min(chance(15) * (0.75F * speed * time + 0.24F * coming), 0.7F));
        pose.at = impact + (shard.centre + shift - impact) * nearness;
        pose.colour = faded(pose.colour, smoothstep(1.0F, 0.85F, coming));
        tumble(pose, shard.random, angle,
               nearness * std::sqrt(smoothstep(1.0F, 0.72F, gone)) * mix(1.0F, 0.4F, coming * coming));
        if (coming < 1.0F && gone < 1.0F) flying_.push_back(pose);

        const bool is_chipped = time <= 0.0F && blow > 0.0F && from_blow < 0.8F;
        const float age = is_chipped ? since : time;
        for (std::uint32_t chip = 0; chip < chip_count && age > 0.0F; ++chip) {
            const auto its = [&](std::uint32_t part) { return chance(32 + 8 * chip + part); };
            const Vec2 way = is_chipped ? way_from(struck_at, shard.centre, 0.02F * height) : outward;
            const Vec2 velocity =
                (way + Vec2{its(0), its(1)} * 0.45F) *
                (throwing * (0.5F + 7.0F * its(2) * its(2)) * (is_chipped ? 1.0F : 0.4F + 1.0F / (1.0F + away * away)));
            const float twinkle = std::pow(std::abs(std::sin(age * 14.0F * its(3) + 9.0F * its(4))), 3.0F);
            const float life = is_chipped ? smoothstep(0.7F, 0.2F, since) : smoothstep(1.0F, 0.5F, gone);
            glints_.push_back({shard.centre + flown(velocity, std::max(age - 0.006F * std::abs(its(6)), 0.0F)),
                               shard.centre + flown(velocity, age),
                               height * (0.003F + 0.014F * std::pow(its(5), 10.0F)),
                               lasting * life * (0.16F + 2.4F * twinkle * twinkle) /
                                   (1.0F + 0.5F * length(velocity) * age) * smoothstep(0.0F, 0.03F, age)});
        }
    }
    if (since < healing) add_cracks(c, struck_at, since);
    if (left > 0.0F) add_cracks(c, impact, std::min(left * 1.8F, healing));
    const std::size_t resting = poses_.size();
    poses_.insert(poses_.end(), flying_.begin(), flying_.end());
    return resting;
}

// A star of cracks with a few rings, and a flash at its middle.
void Shatter::add_cracks(const Canvas& c, Vec2 at, float since) const {
    const float height = surveyor.of(c).height;
    const std::uint32_t key = c.key(3) + 1024U * static_cast<std::uint32_t>(64.0F * at.x);
    const float light = smoothstep(healing, 0.4F * healing, since);
    const auto corner = [&](std::uint32_t ray, std::uint32_t ring) {
        const std::uint32_t own = key + 16 * (ray % 15);
        const float angle =
            6.2832F * (static_cast<float>(ray) + 0.4F * chance_of(own, 0) + 0.12F * chance_of(own, ring + 1)) / 15.0F;
        const float radius = 0.03F * static_cast<float>(ring * ring) * (1.0F + 0.25F * chance_of(own, ring + 8));
        return at + Vec2{std::cos(angle), std::sin(angle)} * (height * std::min(radius, 12.0F * since));
    };
    for (std::uint32_t ray = 0; ray < 15 && c.progress.left() <= 0.0F; ++ray) {
        for (std::uint32_t ring = 1; ring < 6; ++ring) {
            glints_.push_back({corner(ray, ring - 1), corner(ray, ring), 0.006F * height,
                               light * 2.2F / static_cast<float>(ring), 1.0F});
            if (ring < 4 && scramble(key + 7 * ray + ring) % 3 != 0)
                glints_.push_back({corner(ray, ring), corner(ray + 1, ring), 0.005F * height, 0.7F * light, 1.0F});
        }
    }
    const float flash = std::exp(-7.5F * since) * smoothstep(0.0F, 0.02F, since) * presence_of(c.progress) *
                        (material == Substance::glass && !c.is_overlay ? 1.0F : 0.0F);
    for (const float radius : {0.08F, 0.16F, 0.32F, 0.7F, 1.4F}) {
        glints_.push_back({at, at, radius * height, flash * 0.5F / radius});
        glints_.push_back(
            {at - Vec2{radius * height, 0.0F}, at + Vec2{radius * height, 0.0F}, 0.014F * height, 0.16F * flash});
    }
}

}  // namespace wm::shatter
