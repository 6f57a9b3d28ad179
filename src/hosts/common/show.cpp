#include "hosts/common/show.hpp"

#include "hosts/common/console.hpp"
#include "platform/json.hpp"

namespace wm {

Error from_file(const std::string& file, const Error& error) {
    return file.empty() || error.kind != Error::Kind::bad_input ? error : bad_input(file + ": " + error.message);
}

Result<std::unique_ptr<Stage>> open_stage(const Show& show, Services services, StageOptions options,
                                          std::optional<int> poster) {
    options.background = show.background;
    auto stage = poster ? Stage::open_poster(show.scene, *poster, services, std::move(options))
                        : Stage::open(show.scene, services, std::move(options));
    if (!stage) return from_file(show.source, stage.error());
    return stage;
}

void print_warnings(Stage& stage, Typesetter& typesetter) {
    for (const std::string& warning : typesetter.take_warnings()) warn(warning);
    for (const std::string& warning : stage.take_warnings()) warn(warning);
}

std::string readings_line(std::int64_t frame, Stage& stage) {
    const Value readings = stage.readings();
    Value line = Value::Object{{"frame", static_cast<double>(frame)}};
    for (const auto& [name, value] : *readings.as<Value::Object>()) line[name] = value;
    return to_json(line) + '\n';
}

}  // namespace wm
