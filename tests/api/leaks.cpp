// A thousand players, made, played and destroyed, leave no memory, file, mapping or thread behind. The allocator is
// asked, not LeakSanitizer, which passes over whatever a cache still points to.
#include <malloc.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <thread>

#include "players.hpp"

namespace {

constexpr int players = 1000;
constexpr long least_allocation = 32;  // bytes, so that losing one a player would show

long entries_in(const char* folder) { return std::distance(std::filesystem::directory_iterator(folder), {}); }

long font_mappings() {
    std::ifstream maps("/proc/self/maps");
    long count = 0;
    for (std::string line; std::getline(maps, line);) count += line.find("memfd:") != std::string::npos ? 1 : 0;
    return count;
}

struct Held {
    long bytes, files, mappings;
};

Held held() {
    // Pango's helper threads end in their own time. One that never did would run the test out of its own.
    while (entries_in("/proc/self/task") > 1) std::this_thread::yield();
    const struct mallinfo2 heap = mallinfo2();
    return {static_cast<long>(heap.uordblks + heap.hblkhd), entries_in("/proc/self/fd"), font_mappings()};
}

// Most are of the effect that starts the quickest, and every so often one is of each.
void use_players(int count) {
    const auto effects = wordmatter::effects();
    for (int number = 0; number < count; ++number) {
        const std::size_t turn = number % 200;
        wordmatter::Desc desc = small_scene(turn < effects.size() ? effects[turn]->name : "sidechain");
        desc.text = {"I"};
        desc.threads = 2;
        desc.checkpoint_bytes = 10'000'000;
        wordmatter::Player player(desc);
        player.advance(turn < effects.size() ? 0.55 : 0.02);
        if (turn < effects.size() || turn % 10 == 0) frame_of(player);
    }
}

}  // namespace

int main() {
    use_players(100);  // for what the libraries set up once
    const Held before = held();
    use_players(players);
    const Held after = held();
    std::printf("After %d players: %+ld bytes, %+ld files, %+ld mappings\n", players, after.bytes - before.bytes,
                after.files - before.files, after.mappings - before.mappings);
    const bool is_clean = after.bytes - before.bytes < least_allocation * players && after.files <= before.files &&
                          after.mappings <= before.mappings;
    return is_clean ? 0 : 1;
}
