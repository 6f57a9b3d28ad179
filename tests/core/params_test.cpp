#include <cmath>

#include "core/describe.hpp"
#include "core/samples.hpp"

namespace wm {
namespace {

using testing::StartsWith;

Result<std::shared_ptr<SampleParams>> resolved(const std::vector<Value::Object>& layers) {
    const auto params = std::make_shared<SampleParams>();
    const auto values = resolve_params("thermal", params->param_table(), layers);
    if (!values) return values.error();
    for (std::size_t i = 0; i < values->size(); ++i) params->assign(i, (*values)[i]);
    return params;
}

auto with(const std::string& name, const Value& value) { return resolved({Value::Object{{name, value}}}); }

TEST(Params, DefaultsFillEveryMember) {
    const auto params = *resolved({});
    EXPECT_EQ(params->half_life, 1.4F);
    EXPECT_EQ(params->particles, 25'000);
    EXPECT_TRUE(params->intro);
    EXPECT_EQ(params->accent, rgb(0xFF5A2C));
    EXPECT_EQ(params->box, (Rect{0.1F, 0.1F, 0.8F, 0.8F}));
    EXPECT_EQ(params->align, Side::centre);
    EXPECT_FALSE(params->text_size);
}

TEST(Params, ALaterLayerWinsAndCanHandAChoiceBack) {
    const auto params = *resolved({Value::Object{{"half_life", 2}, {"particles", 7}, {"text_size", 0.5}},
                                   Value::Object{{"half-life", 3}, {"text_size", "fit"}}});
    EXPECT_EQ(params->half_life, 3.0F);
    EXPECT_EQ(params->particles, 7);
    EXPECT_FALSE(params->text_size);
}

TEST(Params, TextFromAFlagMeansWhatItsJsonFormMeans) {
    const std::vector<Param> table = sample_table();
    const Value typed = json(R"({"half_life": "2.5", "particles": "1e5", "intro": "Off", "accent": "red",
        "box": "0, 0.25, 1, 0.5", "hidden_text": "2024", "align": "Center", "text_size": ".2"})");
    const Value written = json(R"({"half_life": 2.5, "particles": 100000, "intro": false, "accent": "#f00",
        "box": [0, 0.25, 1, 0.5], "hidden_text": 2024, "align": "centre", "text_size": 0.2})");
    const std::vector<ParamValue> meant{
        2.5F, 100'000, false, rgb(0xFF0000), Rect{0.0F, 0.25F, 1.0F, 0.5F}, std::string("2024"), 1, 0.2F};
    for (const Value& layer : {typed, written}) {
        const auto values = resolve_params("thermal", table, {layer.as<Value::Object>(), 1});
        ASSERT_TRUE(values) << refusal(values);
        EXPECT_TRUE(*values == meant) << to_json(layer);
    }
}

TEST(Params, BothEndsOfARangeAreInIt) {
    for (const Value& end : {Value(0.05), Value(0.05F), Value("0.05"), Value(60)}) EXPECT_TRUE(with("half_life", end));
    EXPECT_FALSE(with("half_life", 0.0499));
    EXPECT_TRUE(with("particles", 4'000'000));
}

TEST(Params, AnErrorSaysWhereWhatAndHowToMendIt) {
    EXPECT_EQ(refusal(with("half_life", -2)), "thermal.half_life: -2 s is out of range; use 0.05 to 60 s");
    EXPECT_EQ(refusal(with("halflife", 2)), R"(thermal: no parameter "halflife"; did you mean "half_life"?)");
    EXPECT_EQ(refusal(with("half_life", std::nan(""))), "thermal.half_life: NaN is not a number; use 0.05 to 60 s");
    EXPECT_EQ(refusal(with("half_life", "nan")), R"(thermal.half_life: "nan" is not a number; use 0.05 to 60 s)");
    EXPECT_EQ(refusal(with("particles", "4000001")), "thermal.particles: 4000001 is out of range; use 1 to 4000000");
    EXPECT_EQ(refusal(with("text_size", 2)), R"(thermal.text_size: 2 is out of range; use 0.01 to 1, or "fit")");
    EXPECT_EQ(refusal(with("accent", "ff5a2c")), R"(thermal.accent: "ff5a2c" is not a colour; use "#ff5a2c")");
    EXPECT_EQ(refusal(with("align", "rihgt")),
              R"(thermal.align: no choice "rihgt"; did you mean "right"? Use left, centre or right)");
}

TEST(Params, NothingIsClampedRoundedOrCoerced) {
    const Value::Object cases{
        {"half_life", HUGE_VAL}, {"half_life", true},  {"half_life", Value()},  {"half_life", "auto"},
        {"particles", 2.5},      {"particles", 1e30},  {"intro", "maybe"},      {"intro", 2},
        {"accent", 255},         {"box", "0,0,1"},     {"box", "0,0,1,1,1"},    {"box", "0,0,0,1"},
        {"box", "0.5,0,0.6,1"},  {"box", "0,0,nan,1"}, {"hidden_text", "\xFF"}, {"align", 1}};
    for (const auto& [name, value] : cases) {
        EXPECT_THAT(refusal(with(name, value)), StartsWith("thermal." + name)) << to_json(value);
    }
}

TEST(Params, ABadDefaultIsOurFaultAndNotTheUsers) {
    std::vector<Param> table = sample_table();
    table[0].spec.value = 100;
    const auto values = resolve_params("thermal", table, {});
    ASSERT_FALSE(values);
    EXPECT_EQ(values.error().kind, Error::Kind::failure);
}

TEST(Presets, AreFoundByNameOrListed) {
    const std::span<const Preset> presets = sample_presets;
    EXPECT_EQ(*find_preset("thermal", presets, "slow-burn"), &presets[1]);
    EXPECT_EQ(refusal(find_preset("thermal", presets, "papr")),
              R"(thermal: no preset "papr"; did you mean "paper"? Use paper or slow_burn)");
}

TEST(Describe, GivesEachEntryAsItWasDeclared) {
    const Value described = describe_params(sample_table());
    const Value::Array& entries = *described.as<Value::Array>();
    ASSERT_EQ(entries.size(), sample_table().size());
    EXPECT_EQ(entries[0], json(R"({"name": "half_life", "type": "number", "default": 1.4, "min": 0.05, "max": 60,
        "unit": "s", "choices": null, "doc": "Cooling time.", "automatic": null, "label": "Half life",
        "group": "Heat", "change": "simulation"})"));
    EXPECT_EQ(*entries[6].find("choices"), json(R"(["left", "centre", "right"])"));
    EXPECT_EQ(*entries[7].find("default"), Value("fit"));
}

}  // namespace
}  // namespace wm
