// Letters as rigid bodies, and the two effects that are made of them.
#include "effects/balloon/balloon.hpp"
#include "effects/topple/topple.hpp"
#include "support/rig.hpp"

namespace wm {
namespace {

constexpr float em = 0.3F;

Device& cpu() { return test_device(DeviceKind::cpu); }

Text set(const std::string& words, const std::string& font = "Manrope ExtraBold") {
    return Text({required(services_on(cpu()).typesetter.set({words, {font}, {0.0F, 0.0F, 4.0F, 1.0F}, {}, em}))});
}

TEST(Bodies, LettersThatJoinMoveAsWords) {
    EXPECT_EQ(shapes_of(set("wet ink")).shapes.size(), 6U);
    EXPECT_EQ(shapes_of(set("mellow wine", "Dancing Script")).shapes.size(), 2U);
    EXPECT_EQ(shapes_of(set("سلم بيت")).shapes.size(), 2U);
}

TEST(Bodies, ABarHasTheInertiaOfARectangleAndReboundsByItsRestitution) {
    const Text text = set("I");
    const BodyShapes all = shapes_of(text);
    const BodyShape& bar = all.shapes.at(0);
    EXPECT_NEAR(bar.inertia / bar.mass / (dot(bar.ink.extent(), bar.ink.extent()) / 12.0F), 1.0F, 0.03F);

    std::array bodies{Body{.offset = {0.0F, -1.0F}, .floor = bar.ink.bottom()}};
    float fastest_up = 0.0F;
    for (int tick = 0; tick < 50; ++tick) {
        advance(bodies, all, {.gravity = 4.0F, .restitution = 0.5F}, tick_seconds);
        fastest_up = std::max(fastest_up, -bodies[0].velocity.y);
    }
    EXPECT_NEAR(fastest_up / std::sqrt(2.0F * 4.0F), 0.5F, 0.04F);
}

TEST(Bodies, AHeapGainsNoEnergyAndComesToRestWithoutSinking) {
    const BodyShapes all = shapes_of(set("HEAPS"));
    const Physics physics{.gravity = 4.0F, .left = 1.72F, .right = 2.28F};
    std::vector<Body> bodies;
    for (const BodyShape& shape : all.shapes) {
        const auto number = static_cast<float>(bodies.size());
        bodies.push_back({.offset = {2.0F - shape.centre.x + 0.03F * std::sin(number), -0.33F * number},
                          .angle = number,
                          .floor = 0.8F});
    }
    const auto energy = [&] {
        float sum = 0.0F;
        for (std::size_t at = 0; at < bodies.size(); ++at) {
            const Body& body = bodies[at];
            sum += all.shapes[at].mass * (0.5F * dot(body.velocity, body.velocity) +
                                          physics.gravity * (0.8F - all.shapes[at].centre.y - body.offset.y)) +
                   0.5F * all.shapes[at].inertia * body.spin * body.spin;
        }
        return sum;
    };
    const float first = energy();
    float least = first;
    for (int tick = 0; tick < 360; ++tick) {
        advance(bodies, all, physics, tick_seconds);
        ASSERT_LT(energy(), least + 0.005F * first) << tick;
        least = std::min(least, energy());
    }
    for (std::size_t own = 0; own < bodies.size(); ++own) {
        EXPECT_LT(length(bodies[own].velocity), 0.05F * em);
        for (const Vec2 point : all.shapes[own].rim) {
            const Vec2 place = all.shapes[own].centre + bodies[own].offset + turned(point, bodies[own].turn());
            EXPECT_LT(place.y, 0.8F + 0.01F * em);
            for (std::size_t other = 0; other < bodies.size(); ++other) {
                const Vec2 back{bodies[other].turn().x, -bodies[other].turn().y};
                const float depth =
                    all.shapes[other].depth_at(turned(place - all.shapes[other].centre - bodies[other].offset, back));
                EXPECT_TRUE(other == own || depth < 0.015F * em) << depth / em;
            }
        }
    }
}

TEST(Topple, ThrownLettersGoBackIntoLine) {
    Workbench bench(cpu(), scene_of("topple", {"HIT"}, {{"rock", 0}}));
    const auto& bodies = bench.effect<topple::Topple>().bodies;
    bench.run(1.95);
    for (const Body& body : bodies) EXPECT_EQ(length(body.offset) + std::abs(body.angle), 0.0F) << "as the hold begins";
    const std::array<InputEvent, 1> click{Click{{0.5F, 0.5F}}};
    bench.tick({}, click);
    bench.run(0.25);
    EXPECT_LT(bodies[1].offset.y, -0.05F);
    bench.run(5.0);
    for (const Body& body : bodies) EXPECT_EQ(length(body.offset) + std::abs(body.angle), 0.0F);
}

TEST(Balloon, OneThatIsBattedBumpsItsNeighbourAndBothSwingBack) {
    Workbench bench(cpu(), scene_of("balloon", {"HH"}, {{"bob", 0}}));
    auto& bodies = bench.effect<balloon::Balloon>().bodies;
    bodies[0].velocity = {0.9F, 0.0F};
    bench.run(0.4);
    EXPECT_GT(bodies[1].offset.x, 0.01F);
    bench.run(6.0);
    for (const Body& body : bodies) EXPECT_LT(length(body.offset), 0.002F);
}

}  // namespace
}  // namespace wm
