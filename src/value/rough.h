/* Doubles that neither overflow nor underflow. The value is `scaled` times 2^(512 `scale`), and
 * `scaled` is kept so near to 1 that a product of two is always a double. Fukushima (2012) calls
 * these X-numbers. All zeros is 0. */
#ifndef VALUE_ROUGH_H
#define VALUE_ROUGH_H

#include <math.h>

#include "value/ratio.h"

typedef struct {
    double scaled;
    int64_t scale;
} Rough;

enum { ROUGH_SCALE_BITS = 512 };

Rough rough_rescaled(Rough x);
Rough rough_add_unlike(Rough a, Rough b);

HOT Rough rough_settled(Rough x) {
    return LIKELY(fabs(x.scaled) < 0x1p256 && fabs(x.scaled) >= 0x1p-256) ? x : rough_rescaled(x);
}

HOT Rough rough_add(Rough a, Rough b) {
    return LIKELY(a.scale == b.scale) ? rough_settled((Rough){a.scaled + b.scaled, a.scale})
                                      : rough_add_unlike(a, b);
}

/* total + a * b */
HOT Rough rough_add_product(Rough total, Rough a, Rough b) {
    const Rough product = {a.scaled * b.scaled, a.scale + b.scale};
    return rough_add(total,
                     LIKELY(product.scale == total.scale) ? product : rough_settled(product));
}

HOT Rough rough_divide(Rough a, Rough b) {
    return rough_settled((Rough){a.scaled / b.scaled, a.scale - b.scale});
}

/* The logarithm of its size, rounded down. That of 0 is below all others. */
HOT int64_t rough_log2(Rough x) {
    return x.scaled == 0 ? INT64_MIN / 2 : ilogb(x.scaled) + ROUGH_SCALE_BITS * x.scale;
}

Rough rough_of_ratio(const Ratio *x);
void rough_to_ratio(Rough x, Ratio *result);

/* Exactly. */
static inline void ratio_of_double(Ratio *result, double x) {
    rough_to_ratio(rough_settled((Rough){x}), result);
}

/* The logarithm of a fraction above 0, however large or small. */
static inline double ratio_log(const Ratio *x) {
    return fmpz_dlog(&x->num) - fmpz_dlog(&x->den);
}

/* Adds a fraction that was worked out in this way, as a decimal: to six places, to six digits if it
 * is small, or to twelve digits and a power of ten if it is huge. */
void rough_write(Buffer *out, const Ratio *x);
/* Whether the second is the same as far as that shows. */
bool rough_equal(const Ratio *a, const Ratio *b);

#endif
