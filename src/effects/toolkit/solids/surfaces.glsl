// For the kernels that light what Cutouts has drawn.

// The two results of a kernel that shades a Faces.
struct Lit {
    real4 front;
    real4 side;
};

KERNEL Lit unlit() {
    Lit result;
    result.front = real4(0.0f);
    result.side = real4(0.0f);
    return result;
}

// The x, y and z of a premultiplied layer, with its alpha divided out.
KERNEL real3 held_in(real4 layer) { return xyz(layer) / max(layer.w, 0.002f); }

KERNEL real2 turned(real2 vector, real2 by) {
    return real2(vector.x * by.x - vector.y * by.y, vector.x * by.y + vector.y * by.x);
}

KERNEL real3 with_height(real2 normal) { return real3(normal, sqrt(max(1.0f - dot(normal, normal), 0.0f))); }
