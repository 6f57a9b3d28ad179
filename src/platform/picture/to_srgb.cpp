#include "platform/picture/to_srgb.hpp"

#include <lcms2.h>

#include "platform/owned.hpp"
#include "platform/picture/hdr.hpp"

namespace wm::picture {
namespace {

using Model = StoredPicture::Model;
using Profile = Owned<void, cmsCloseProfile>;
using Curve = Owned<cmsToneCurve, cmsFreeToneCurve>;

constexpr Chromaticities srgb_points{0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06};
constexpr Chromaticities bt2020_points{0.3127, 0.329, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046};

Profile rgb_profile(const Chromaticities& xy, cmsToneCurve* curve) {
    if (curve == nullptr) return {};
    const cmsCIExyY white{xy[0], xy[1], 1.0};
    const cmsCIExyYTRIPLE primaries{{xy[2], xy[3], 1.0}, {xy[4], xy[5], 1.0}, {xy[6], xy[7], 1.0}};
    const std::array curves{curve, curve, curve};
    return Profile(cmsCreateRGBProfile(&white, &primaries, curves.data()));
}

Curve power_curve(double gamma) { return Curve(cmsBuildGamma(nullptr, gamma)); }

// A power curve that is a straight line of this slope below `knee`.
Curve curve_with_toe(double gamma, double offset, double slope, double knee) {
    const std::array parameters{gamma, 1.0 / (1.0 + offset), offset / (1.0 + offset), 1.0 / slope, knee};
    return Curve(cmsBuildParametricToneCurve(nullptr, 4, parameters.data()));
}

std::optional<Chromaticities> primaries_numbered(int code) {
    switch (code) {
        case 1:
            return srgb_points;
        case 4:
            return {{0.31, 0.316, 0.67, 0.33, 0.21, 0.71, 0.14, 0.08}};  // NTSC of 1953
        case 5:
            return {{0.3127, 0.329, 0.64, 0.33, 0.29, 0.6, 0.15, 0.06}};  // PAL
        case 6:
        case 7:
            return {{0.3127, 0.329, 0.63, 0.34, 0.31, 0.595, 0.155, 0.07}};  // SMPTE C
        case 9:
            return bt2020_points;
        case 11:
            return {{0.314, 0.351, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06}};  // DCI P3
        case 12:
            return {{0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06}};  // Display P3
        case 22:
            return {{0.3127, 0.329, 0.63, 0.34, 0.295, 0.605, 0.155, 0.077}};  // EBU 3213
        default:
            return {};
    }
}

Curve transfer_numbered(int code) {
    switch (code) {
        case 1:
        case 6:
        case 14:
        case 15:
            return power_curve(2.4);  // video, as BT.1886 displays it
        case 4:
            return power_curve(2.2);
        case 5:
            return power_curve(2.8);
        case 7:
            return curve_with_toe(1.0 / 0.45, 0.1115, 4.0, 0.0913);  // SMPTE 240M
        case 8:
            return power_curve(1.0);
        case 13:
            return curve_with_toe(2.4, 0.055, 12.92, 0.04045);  // sRGB
        case 17: {                                              // cinema, whose white is short of the highest sample
            const std::array parameters{2.6, 1.034, 0.0};
            return Curve(cmsBuildParametricToneCurve(nullptr, 2, parameters.data()));
        }
        default:
            return {};
    }
}

// Null where the profile is missing or is not one for this layout of samples.
Owned<void, cmsDeleteTransform> transform_to_srgb(const Profile& from, cmsUInt32Number layout) {
    if (!from) return {};
    // As version 4, it would have a print's darkest ink stretched to black, which browsers do not do.
    const Profile srgb(cmsCreate_sRGBProfile());
    cmsSetProfileVersion(srgb.get(), 2.4);
    return Owned<void, cmsDeleteTransform>(
        cmsCreateTransform(from.get(), layout, srgb.get(), TYPE_RGBA_8, INTENT_PERCEPTUAL, cmsFLAGS_HIGHRESPRECALC));
}

// It leaves each pixel's fourth byte alone. Says whether it could.
bool convert(Picture& samples, const Profile& from, cmsUInt32Number layout = TYPE_RGBA_8) {
    const auto transform = transform_to_srgb(from, layout);
    if (transform) cmsDoTransform(transform.get(), samples.rgba.data(), samples.rgba.data(), samples.size.area());
    return transform != nullptr;
}

bool convert_by_code_points(Picture& samples, ColourTags::CodePoints code) {
    const std::optional<Chromaticities> primaries = primaries_numbered(code.primaries);
    if (!primaries) return false;
    constexpr int srgb_transfer = 13;
    const int transfer = tone_map(samples, code.transfer) ? srgb_transfer : code.transfer;
    return convert(samples, rgb_profile(*primaries, transfer_numbered(transfer).get()));
}

Profile embedded_profile(const std::string& bytes, Model model) {
    Profile profile(bytes.empty() ? nullptr : cmsOpenProfileFromMem(bytes.data(), bytes.size()));
    if (!profile || model != Model::grey || cmsGetColorSpace(profile.get()) != cmsSigGrayData) return profile;
    // Grey samples are held as RGB, so each channel takes the grey curve, unless that gives lightness in place of
    // light.
    if (cmsGetPCS(profile.get()) != cmsSigXYZData) return {};
    return rgb_profile(srgb_points, static_cast<cmsToneCurve*>(cmsReadTag(profile.get(), cmsSigGrayTRCTag)));
}

// As in Chromium, black is first shared among the other three inks. Without a profile, each of those then just takes
// its share of one channel's light.
void convert_inks(Picture& samples, const Profile& profile) {
    for (auto pixel = samples.rgba.begin(); pixel != samples.rgba.end(); pixel += 4) {
        for (int channel = 0; channel < 3; ++channel) pixel[channel] = pixel[channel] * pixel[3] / 255;
        pixel[3] = 255;
    }
    convert(samples, profile, TYPE_CMYK_8_REV);
}

}  // namespace

void convert_to_srgb(Picture& samples, Model model, const ColourTags& tags) {
    if (tags.code_points && convert_by_code_points(samples, *tags.code_points)) return;
    const Profile profile = embedded_profile(tags.icc_profile, model);
    if (model == Model::cmyk) return convert_inks(samples, profile);
    if (convert(samples, profile) || !tags.gamma) return;
    convert(samples, rgb_profile(tags.chromaticities.value_or(srgb_points), power_curve(*tags.gamma).get()));
}

}  // namespace wm::picture
