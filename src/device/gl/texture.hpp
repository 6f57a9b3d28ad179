// A field on the gl device: a texture whose row 0 is the field's, and a framebuffer that draws into it.
#pragma once

#include <optional>

#include "core/picture.hpp"
#include "device/field.hpp"
#include "device/gl/driver.hpp"

namespace wm::gl {

// If the texture cannot be made, the Driver records a failure. From then on writes are dropped and reads give zeros.
class Texture : public Storage {
  public:
    Texture(Driver& driver, const FieldSpec& field_spec);
    ~Texture() override;

    void write(std::span<const float> values) override;
    void write(std::span<const std::uint8_t> values) override;
    void read(std::span<float> values) override;
    void read(std::span<std::uint8_t> values) override;
    void prefetch() override;

    void read(Pixels pixels);
    void clear(const float* rgba);

    GLuint name() const { return name_; }
    GLuint framebuffer() const { return framebuffer_; }
    // Whether hardware filtering can be used. Some phones cannot filter float32.
    bool filters() const { return spec.format != Format::float32; }

  private:
    void upload(const void* values);
    template <typename Value>
    void download(std::span<Value> values);
    // Reads the texture to memory, or to an offset in the pack buffer. It always reads four channels, since GL
    // guarantees no other format.
    void read_rgba(GLuint pack_buffer, void* to, int row_length = 0);
    void take_prefetched(void* to);
    std::size_t rgba_bytes() const;

    Driver& driver_;
    GLuint name_ = 0;
    GLuint framebuffer_ = 0;

    GLuint prefetched_ = 0;  // a pixel pack buffer
    GLsync prefetch_done_ = nullptr;
    std::optional<std::uint64_t> prefetched_version_;
};

inline Texture& texture_of(Storage* storage) { return *static_cast<Texture*>(storage); }

}  // namespace wm::gl
