// A logo or an emoji, in each of the forms that it can be shown in. All of them are cropped to its ink.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/picture.hpp"
#include "core/shape.hpp"

namespace wm {

struct Artwork {
    // The logo's shape comes from its alpha or, in an opaque picture, from its contrast with the border's colour. A
    // picture that shows nothing gives an error, which is worded to follow the file's name.
    static Result<Artwork> of_logo(const Picture& picture);
    // The picture's own alpha is its shape.
    static Result<Artwork> of_glyph(const Picture& picture);

    Picture picture;
    Coverage silhouette;
    Coverage cut_out;  // for drawing in one ink: details that lie on another colour become holes
    CellRange source;  // the part of the given picture that it was cropped to
    Colour mean;
    bool has_one_colour = false;
    std::vector<Colour> rim;              // an even sample of the colours that meet the background
    std::vector<std::string> warnings{};  // about parts of its file that could not be drawn
};

// The key is the name of the logo's file.
using Logos = std::map<std::string, std::shared_ptr<const Artwork>, std::less<>>;

// Marks an emoji's cluster as a picture, if the request is for own colours and no span has given it an ink.
inline void show_artwork(const Artwork& artwork, const TextRequest& request, Cluster& cluster) {
    if (!request.own_colours || cluster.colour) return;
    cluster.is_picture = true;
    cluster.colour = artwork.mean;
}

// Artwork, and the rectangle of the canvas that it covers.
struct PlacedArtwork {
    std::shared_ptr<const Artwork> artwork;
    Rect place;
    CellRange cells = all_of(artwork->picture.size);  // only these of its pixels are drawn

    // Both draw the artwork into an image that covers `area` of the canvas.
    void add_to(Coverage& coverage, Rect area, bool is_cut_out) const;
    void add_to(Picture& picture, Rect area) const;
};

}  // namespace wm
