// CImg is all templates, so the compiler under test builds this file.
#define cimg_display 0
#include <CImg.h>

extern "C" {
#include "../tasks.h"
}

namespace {

using Image = cimg_library::CImg<float>;
using ByteImage = cimg_library::CImg<uint8_t>;

ByteImage bytes;
Image colour;
Image grey;

template <typename T> Bytes copied(const cimg_library::CImg<T> &image) {
  const Bytes result = allocate(image.size() * sizeof(T));
  std::memcpy(result.data, image.data(), result.size);
  return result;
}

Bytes blur() { return copied(colour.get_blur(2.5F)); }
Bytes sharpen() { return copied(colour.get_sharpen(40)); }
Bytes convolve() { return copied(grey.get_convolve(Image(5, 5, 1, 1, 0.04F))); }
Bytes erode() { return copied(bytes.get_erode(5)); }
Bytes equalize() { return copied(colour.get_normalize(0, 1).equalize(256)); }
Bytes recolour() { return copied(ByteImage(colour.get_RGBtoYCbCr())); }
Bytes blend() { return copied((colour * 0.7F + colour.get_mirror('x') * 0.3F).cut(16, 235)); }
Bytes multiply() { return copied(Image(grey.data(), 200, 200) * Image(colour.data(), 200, 200)); }

} // namespace

void prepare() {
  const Bytes image = photograph(3);
  bytes.assign(Width, Height, 1, 3);
  cimg_forXYC(bytes, x, y, channel) bytes(x, y, 0, channel) = image.data[(y * Width + x) * 3 + channel];
  colour = bytes;
  grey.assign(colour.data(), Width, Height);
}

const Task tasks[] = {TASK(blur),     TASK(sharpen), TASK(convolve), TASK(erode), TASK(equalize),
                      TASK(recolour), TASK(blend),   TASK(multiply), {}};
