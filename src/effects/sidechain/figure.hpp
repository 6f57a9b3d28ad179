// A figure is one passage as it is drawn at one moment: each link's pose, and the faces and lines that follow from it.
#pragma once

#include "effects/sidechain/fold.hpp"
#include "effects/sidechain/letters.hpp"
#include "effects/sidechain/palette.hpp"

namespace wm::sidechain {

inline constexpr float wipe_end = -1.5F;

// How a passage looks at one moment, besides its motion.
struct ChainAppearance {
    float gravity = 1.0F;  // the share of full gravity that applies
    float held = 0.0F;     // 1 while the passage is kept calm so that it can be read
    float burst = 0.0F;    // 1 when the passage has flown apart, before it arrives and after it leaves
    // The wipe that ends the title card, as the slope and intercept of a linear function of x. Letters are solid type
    // where that is above 1, particles where it is below 0, and fully folded where it is below `wipe_end`.
    Vec2 wipe{0.0F, wipe_end};
    float struck = 0.0F;    // 1 after a beat or a click, when even a subdued title shows its wave at full depth
    float thump = 0.0F;     // the last kick's strength, which dies away within a beat
    float steadied = 0.0F;  // 1 while kicks come so quickly that letters would flash

    float wipe_at(float x) const { return wipe.x * x + wipe.y; }
};

struct PosedLink {
    Vec2 shift;          // from its home, in canvas units
    float scale = 1.0F;  // grows as the letter lunges toward the viewer
    float away = 0.0F;   // 1 before the letter has arrived and after it has gone
    float solid = 0.0F;  // 1 where its particles have merged
    float fold = 0.0F;   // the share of its full fold angle that it shows
    float flash = 0.0F;
    float strike = 0.0F;      // the strength of the last wave to reach it
    float strike_age = 0.0F;  // in seconds

    float presence() const { return smoothstep(0.6F, 0.12F, away); }  // the opacity of its face
};

// A view of the plane in which the text was set.
struct Camera {
    Vec2 centre;
    float zoom = 1.0F;
    Vec2 shift{};
    float keystone = 0.0F;  // how much nearer the plane is for each canvas unit to the right

    float scale_at(float x) const { return zoom / (1.0F - keystone * (x - centre.x)); }
    Vec2 view(Vec2 place) const { return centre + shift + (place - centre) * scale_at(place.x); }
};

// What is kept of a passage from one step or drawing to the next.
struct ChainCache {
    Chain& chain_of(const Text& text, const Params& params) const {
        return chain.get({text.id, params.kick_depth, params.kick_release, params.travel_time, params.drape,
                          params.damping, params.anchor},
                         [&] { return Chain(text, params); });
    }

    Cached<Chain> chain;
    Cached<ChainLetters> letters;
    mutable std::vector<PosedLink> links;
    mutable std::vector<float4> rows;  // the cells of whichever table is being filled
};

// A figure lasts for one drawing. Its constructor uploads fields, so make it before drawing into a transient layer.
class ChainFigure {
  public:
    ChainFigure(const Canvas& canvas, const Params& params, const Palette& hues, const Text& text,
                const ChainCache& cache, const ChainMotion& motion, const ChainAppearance& appearance);

    // Each of these adds light to a layer of three channels.
    void draw_glow(Field& glow) const;
    void draw_flashes(Field& flashes) const;  // in white
    void draw_lines(Field& lines) const;
    // Draws the letters' faces over the frame.
    void draw_faces() const;
    // Draws their reflection into a layer of four channels.
    void draw_reflection(Field& layer) const;

    bool has_floor() const { return has_floor_; }
    // The y of the floor on which the last line stands, before the camera's view is applied.
    float floor_y() const { return text_.ink.bottom() + (0.015F + lowest_) * text_.em; }
    const Camera& camera() const { return camera_; }
    // The table that floor_light() in stage.glsl describes.
    const Field& lamps() const { return *lamp_table_; }

  private:
    static constexpr int echoes = 2;

    // In figure.cpp.
    void pose_link(int index, const Chain::Line& line);
    void flatten_link(int index, float pulse);
    void make_room(const Chain::Line& line);
    Camera place_camera() const;
    Vec2 place_of(int link) const { return camera_.view(home_of(text_, link) + cache_.links[link].shift); }
    float em_of(int link) const {
        return text_.em * cache_.links[link].scale * camera_.scale_at(home_of(text_, link).x);
    }
    float floor_under(int link) const;
    float fold_angle(int link) const;
    // What to add to a layer of lines or of glow to draw a link in this colour. On a light ground, its complement.
    float3 light_of(int link, float3 colour) const;

    // In lines.cpp.
    const Field& upload_rows(int width) const;
    Fold fold_of(int index, float angle) const;
    void list_slices(int index);
    void list_echoes(int index);
    void list_springs(const Chain::Line& line);
    void list_strike(int index);
    void list_lamps();
    Pen pen_for(const Field& layer, const OutlineList& list, float radius, float gain) const;
    void draw_slices(Field& layer, int stride, float gain, bool is_mirrored) const;
    void draw_springs(Field& layer, float gain) const;

    // In faces.cpp.
    std::optional<Strip> strip_of(int link, float pixel, bool is_mirrored) const;
    Halftone halftone_of(int link, float pixel) const;
    // Calls draw(kernel, bounds) for each face that shows.
    template <typename Draw>
    void each_face(const Chain::Line& line, float pixel, bool is_mirrored, const Draw& draw) const;
    void draw_face_light(Field& layer, int link, float3 steady, float3 struck) const;

    const Canvas& c_;
    const Params& params_;
    const Palette& hues_;
    const Text& text_;
    const ChainCache& cache_;
    const ChainMotion& motion_;
    const ChainAppearance look_;
    const Chain& chain_ = cache_.chain_of(text_, params_);
    const float pitch_;  // of the halftone, in ems
    const int slices_;   // the number of slices in each letter
    const bool is_metal_ = params_.depth > 0.0F;
    const ChainLetters& letters_;
    const bool is_printed_ = is_printed(params_, c_);
    const bool has_floor_ = params_.floor > 0.0F && c_.on_own_backdrop && !is_printed_;
    // Whether this is a graphic, which here means a title over the user's picture. A graphic is subdued, so that it is
    // legible on anything.
    const bool is_graphic_ = c_.is_timed && c_.is_overlay;
    // Whether the letters stay solid and upright. They do in a graphic, and in a title that must keep its shape.
    const bool is_fixed_ = is_graphic_ || (c_.is_timed && c_.keeps_shape);
    const float relief_ = smoothstep(0.0F, 0.06F, params_.depth);
    // How hard the last kick still shakes the whole picture.
    const float thump_ = look_.thump * (1.0F - look_.steadied) * (is_fixed_ ? look_.struck : 1.0F - 0.5F * look_.held);
    const Tints tints_ = text_.tints(c_.device);
    float lowest_ = 0.0F;  // ems by which the chain may hang or be driven below its place
    Camera camera_;
    const Field* slice_table_ = nullptr;
    const Field* spring_table_ = nullptr;
    const Field* strike_table_ = nullptr;
    const Field* lamp_table_ = nullptr;
};

}  // namespace wm::sidechain
