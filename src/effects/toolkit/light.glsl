// Conversions between linear light and what a frame holds, which is premultiplied sRGB.

// Encodes linear light from 0 to 1 as sRGB, to within half of an 8-bit level.
KERNEL real3 encoded(real3 light) {
    real3 root = sqrt(light);
    return min(light * 12.92f, max(root * 0.81172f + sqrt(root) * 0.31601f - light * 0.04698f - 0.08075f, 0.0405f));
}

KERNEL real3 decoded(real3 colour) { return colour * (colour * (colour * 0.3053f + 0.6822f) + 0.0125f); }

KERNEL real largest(real3 colour) { return max(colour.x, max(colour.y, colour.z)); }

// A tone curve like that of film. It takes any amount of light to sRGB, and each channel saturates separately.
KERNEL real3 exposed(real3 light) { return encoded(1.0f - exp(-light)); }

// Gives emitted light the least alpha that makes a valid premultiplied colour, so that it hides as little as possible.
KERNEL real4 as_light(real3 colour) { return real4(colour, largest(colour)); }

// Lays a letter's own colour, from tint_at(), over the usual premultiplied colour.
KERNEL real4 own_or(real4 usual, real4 tint) { return tint + usual * (1.0f - tint.w); }
