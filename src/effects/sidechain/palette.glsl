// The colours of the letters, and of W from its cool end to its warm end. Like all colours here, they are sRGB.
struct Palette {
    float3 ink;
    float3 ice;
    float3 cool;
    float3 middle;
    float3 warm;
    float3 hot;
};
