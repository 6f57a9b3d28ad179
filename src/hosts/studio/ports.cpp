#include "hosts/studio/ports.hpp"

#include <string>

#include "core/reading.hpp"
#include "hosts/serve/kept_files.hpp"
#include "platform/read_file.hpp"

namespace wm::studio {
namespace {

constexpr int first_port = 9674;  // the overlay uses 9673
constexpr int port_count = 10;

std::filesystem::path port_file() { return state_folder() / "studio-port"; }

}  // namespace

std::vector<int> usual_ports() {
    std::vector<int> ports;
    if (const Result<std::string> text = read_file(port_file())) {
        if (const auto last = read_whole_number({}, *text, {1.0, 65535.0})) ports.push_back(static_cast<int>(*last));
    }
    for (int port = first_port; port < first_port + port_count; ++port) ports.push_back(port);
    ports.push_back(0);
    return ports;
}

// If the file cannot be written, the next run tries first_port, which is usually the same port anyway.
void remember_port(int port) { static_cast<void>(write_private_file(port_file(), std::to_string(port))); }

}  // namespace wm::studio
