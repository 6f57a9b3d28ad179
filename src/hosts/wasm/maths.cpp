// JavaScript's maths in place of the C library's, whose code and tables would add to the download. A function that is
// not here still comes from the library.

#define OF_ONE(name)                                 \
    double host_##name(double x);                    \
    double name(double x) { return host_##name(x); } \
    float name##f(float x) { return static_cast<float>(host_##name(x)); }

#define OF_TWO(name)                                              \
    double host_##name(double x, double y);                       \
    double name(double x, double y) { return host_##name(x, y); } \
    float name##f(float x, float y) { return static_cast<float>(host_##name(x, y)); }

extern "C" {

OF_ONE(sin)
OF_ONE(cos)
OF_ONE(exp)
OF_ONE(log)
OF_ONE(cbrt)
OF_TWO(pow)
OF_TWO(atan2)
OF_TWO(hypot)
OF_TWO(fmod)

// Halfway cases may go either way.
double remainder(double x, double y) { return x - y * __builtin_rint(x / y); }
float remainderf(float x, float y) { return x - y * __builtin_rintf(x / y); }

// The compiler also makes these out of pow.
double exp2(double x) { return host_pow(2.0, x); }
float exp2f(float x) { return static_cast<float>(host_pow(2.0, x)); }
}
