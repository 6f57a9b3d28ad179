// The functions that a frei0r host looks for.
extern "C" {
#pragma GCC visibility push(default)
#include <frei0r.h>
#pragma GCC visibility pop
}

#include <climits>

#include "hosts/frei0r/instance.hpp"

namespace wm::frei0r {

// Each plug-in is linked with a file of one line that defines this.
Controls plugin_controls();

namespace {

const Controls& controls() {
    static const Controls made = plugin_controls();
    return made;
}

std::string* value_at(f0r_instance_t instance, int index) {
    if (instance == nullptr || index < 0) return nullptr;
    Values& values = static_cast<Instance*>(instance)->values;
    return static_cast<std::size_t>(index) < values.size() ? &values[index] : nullptr;
}

// No exception may reach the host. One comes only when memory runs out or the library lacks this effect, and the call
// then does nothing.
template <typename Work>
void shielded(const Work& work) noexcept {
    try {
        work();
    } catch (const std::exception&) {
    }
}

}  // namespace
}  // namespace wm::frei0r

using namespace wm::frei0r;

int f0r_init() { return 1; }
void f0r_deinit() {}

void f0r_get_plugin_info(f0r_plugin_info_t* info) {
    if (info == nullptr) return;
    *info = {.name = "wordmatter",
             .author = "wordmatter",
             .plugin_type = F0R_PLUGIN_TYPE_SOURCE,
             .color_model = F0R_COLOR_MODEL_RGBA8888,
             .frei0r_version = FREI0R_MAJOR_VERSION,
             .major_version = WORDMATTER_MAJOR_VERSION,
             .minor_version = WORDMATTER_MINOR_VERSION,
             .num_params = 0,
             .explanation = ""};
    shielded([&] {
        info->name = controls().plugin_name().c_str();
        info->num_params = static_cast<int>(controls().all().size());
        info->explanation = controls().summary();
    });
}

void f0r_get_param_info(f0r_param_info_t* info, int param_index) {
    if (info == nullptr) return;
    *info = {"", F0R_PARAM_STRING, ""};
    shielded([&] {
        const Control& control = controls().all().at(param_index);
        *info = {control.name.c_str(), F0R_PARAM_STRING, control.doc.c_str()};
    });
}

// Hosts also ask for thumbnails smaller than the least size. They get clear frames, since not all can take a refusal.
f0r_instance_t f0r_construct(unsigned width, unsigned height) {
    if (width == 0 || height == 0 || width > INT_MAX || height > INT_MAX) return nullptr;
    Instance* instance = nullptr;
    shielded([&] { instance = new Instance(controls(), static_cast<int>(width), static_cast<int>(height)); });
    return instance;
}

void f0r_destruct(f0r_instance_t instance) { delete static_cast<Instance*>(instance); }

void f0r_set_param_value(f0r_instance_t instance, f0r_param_t param, int param_index) {
    std::string* const value = value_at(instance, param_index);
    const char* const text = param != nullptr ? *static_cast<f0r_param_string*>(param) : nullptr;
    if (value != nullptr && text != nullptr) shielded([&] { *value = text; });
}

void f0r_get_param_value(f0r_instance_t instance, f0r_param_t param, int param_index) {
    std::string* const value = value_at(instance, param_index);
    if (value != nullptr && param != nullptr) *static_cast<f0r_param_string*>(param) = value->data();
}

void f0r_update(f0r_instance_t instance, double time, const uint32_t* /*inframe*/, uint32_t* outframe) {
    if (instance == nullptr || outframe == nullptr) return;
    static_cast<Instance*>(instance)->draw(time, __builtin_return_address(0), reinterpret_cast<uint8_t*>(outframe));
}
