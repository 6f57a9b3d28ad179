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
    // Alpha gives the shape or, in an opaque picture, contrast with the border's colour. A picture that shows nothing
    // is bad input, in words that follow the file's name.
    static Result<Artwork> of_logo(const Picture& picture);
    // The picture's own alpha is its shape.
    static Result<Artwork> of_glyph(const Picture& picture);

    Picture picture;
    Coverage silhouette;
    Coverage cut_out;  // for one ink: marks that lie on another colour are holes
    CellRange source;  // the part of the given picture that it was cropped to
    Colour mean;
    bool has_one_colour = false;
    std::vector<Colour> rim;              // an even sample of the colours that meet the background
    std::vector<std::string> warnings{};  // of parts of its file that could not be drawn
};

// By the names of their files.
using Logos = std::map<std::string, std::shared_ptr<const Artwork>, std::less<>>;

// Makes a picture of an emoji's cluster, if the request is for own colours and no span has given it an ink.
inline void show_artwork(const Artwork& artwork, const TextRequest& request, Cluster& cluster) {
    if (!request.own_colours || cluster.colour) return;
    cluster.is_picture = true;
    cluster.colour = artwork.mean;
}

// Artwork where it lies on the canvas.
struct PlacedArtwork {
    std::shared_ptr<const Artwork> artwork;
    Rect place;
    CellRange cells = all_of(artwork->picture.size);  // those that count

    // Both add it to what shows `area` of the canvas.
    void add_to(Coverage& coverage, Rect area, bool is_cut_out) const;
    void add_to(Picture& picture, Rect area) const;
};

}  // namespace wm
