// An effect over what your own SDL2 loop draws, with the mouse and sound: title EFFECT TEXT
#include <SDL.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <wordmatter/wordmatter.hpp>

constexpr int width = 960;
constexpr int height = 540;

// Says whether to go on.
bool pass_input(wordmatter::Player& player) {
    const auto within = [](int place, int side) { return std::clamp(static_cast<double>(place) / side, 0.0, 1.0); };
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) return false;
        if (event.type == SDL_MOUSEMOTION) {
            player.set_pointer(within(event.motion.x, width), within(event.motion.y, height));
        } else if (event.type == SDL_MOUSEBUTTONDOWN) {
            player.click(within(event.button.x, width), within(event.button.y, height));
        } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE) {
            player.clear_pointer();
        }
    }
    return true;
}

void play(wordmatter::Player& player, SDL_Renderer* renderer, SDL_AudioDeviceID speaker) {
    SDL_Texture* words =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, width, height);
    SDL_SetTextureBlendMode(words, SDL_BLENDMODE_BLEND);
    std::array<float, 4096> sound{};

    for (Uint64 then = SDL_GetTicks64(); pass_input(player);) {
        const Uint64 now = SDL_GetTicks64();
        player.advance(std::min(static_cast<double>(now - std::exchange(then, now)) / 1000.0, 0.1));
        while (const auto event = player.next_event()) {
            std::fprintf(stderr, "%.2f s: %s %s\n", event->time, event->name.c_str(), event->detail.text.c_str());
        }
        while (const std::size_t count = player.take_sound(sound.data(), sound.size())) {
            SDL_QueueAudio(speaker, sound.data(), static_cast<Uint32>(count * sizeof(float)));
        }

        void* pixels = nullptr;
        int pitch = 0;
        if (SDL_LockTexture(words, nullptr, &pixels, &pitch) != 0) throw std::runtime_error(SDL_GetError());
        player.draw(pixels, static_cast<std::size_t>(pitch) * height, pitch);
        SDL_UnlockTexture(words);

        SDL_SetRenderDrawColor(renderer, 12, 24, 48, 255);  // your own picture goes here
        SDL_RenderClear(renderer);
        SDL_RenderCopy(renderer, words, nullptr, nullptr);
        SDL_RenderPresent(renderer);
    }
}

int main(int count, char** arguments) try {
    if (count != 3) throw std::runtime_error("Usage: title EFFECT TEXT");
    wordmatter::Desc desc;
    desc.effect = arguments[1];
    desc.text = {arguments[2]};
    desc.background = "transparent";
    desc.width = width;
    desc.height = height;
    wordmatter::Player player(desc);

    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_CreateWindowAndRenderer(width, height, 0, &window, &renderer) != 0)
        throw std::runtime_error(SDL_GetError());
    SDL_AudioSpec format{};
    format.freq = WORDMATTER_SAMPLE_RATE;
    format.format = AUDIO_F32SYS;
    format.channels = 1;
    format.samples = 1024;
    SDL_InitSubSystem(SDL_INIT_AUDIO);
    const SDL_AudioDeviceID speaker = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);  // 0 plays nothing
    SDL_PauseAudioDevice(speaker, 0);

    play(player, renderer, speaker);
    SDL_Quit();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
