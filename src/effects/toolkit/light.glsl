// Between linear light and what a frame holds, which is premultiplied sRGB.

// Within half a level of the sRGB curve, from 0 to 1.
KERNEL real3 encoded(real3 light) {
    real3 root = sqrt(light);
    return min(light * 12.92f, max(root * 0.81172f + sqrt(root) * 0.31601f - light * 0.04698f - 0.08075f, 0.0405f));
}

KERNEL real3 decoded(real3 colour) { return colour * (colour * (colour * 0.3053f + 0.6822f) + 0.0125f); }

KERNEL real largest(real3 colour) { return max(colour.x, max(colour.y, colour.z)); }

// Film takes any amount of light, and each channel saturates in its turn.
KERNEL real3 exposed(real3 light) { return encoded(1.0f - exp(-light)); }

// Light hides no more of what is behind it than it must to be a premultiplied colour.
KERNEL real4 as_light(real3 colour) { return real4(colour, largest(colour)); }

// The colour that a letter has of its own, from tint_at(), or else a usual one.
KERNEL real4 own_or(real4 usual, real4 tint) { return tint + usual * (1.0f - tint.w); }
