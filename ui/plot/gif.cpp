#include "ui/plot/gif.h"

#include <array>
#include <span>

#include <gif_lib.h>

#include "core/base/errors.h"

namespace bochner {
namespace {

constexpr int kColours = 256;

void require(int status) {
  if (status != GIF_OK) throw Error("The GIF could not be made.");
}

void addFrame(GifFileType& gif, const QImage& image, double seconds) {
  const QImage pixels = image.convertToFormat(QImage::Format_RGB32);
  const std::size_t count = static_cast<std::size_t>(pixels.width()) * pixels.height();
  std::array<std::vector<GifByteType>, 3> channels;
  for (const QRgb pixel : std::span(reinterpret_cast<const QRgb*>(pixels.constBits()), count)) {
    for (int c = 0; c < 3; ++c) channels[c].push_back((pixel >> (16 - 8 * c)) & 0xff);
  }
  std::vector<GifByteType> indices(count);
  std::array<GifColorType, kColours> colours{};
  int used = kColours;
  require(GifQuantizeBuffer(pixels.width(), pixels.height(), &used, channels[0].data(),
                            channels[1].data(), channels[2].data(), indices.data(),
                            colours.data()));

  // That keeps five bits of each channel, which would turn white grey; the true means do not.
  std::array<std::array<double, 4>, kColours> sums{};
  for (std::size_t i = 0; i < count; ++i) {
    for (int c = 0; c < 4; ++c) sums[indices[i]][c] += c < 3 ? channels[c][i] : 1;
  }
  for (int k = 0; k < kColours; ++k) {
    const auto mean = [&](int c) {
      return static_cast<GifByteType>(std::lround(sums[k][c] / std::max(sums[k][3], 1.0)));
    };
    colours[k] = {mean(0), mean(1), mean(2)};
  }

  const GraphicsControlBlock control{
      DISPOSE_DO_NOT, false, static_cast<int>(std::lround(100 * seconds)), NO_TRANSPARENT_COLOR};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  require(EGifPutExtension(&gif, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
  const ColorMapObject map{kColours, 8, false, colours.data()};
  require(EGifPutImageDesc(&gif, 0, 0, pixels.width(), pixels.height(), false, &map));
  require(EGifPutLine(&gif, indices.data(), static_cast<int>(count)));
}

}  // namespace

std::string gifOf(const std::vector<QImage>& frames, double secondsPerFrame,
                  const Execution& execution) {
  constexpr double kRestSeconds = 2;
  std::string bytes;
  const auto append = [](GifFileType* gif, const GifByteType* data, int size) {
    static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(data), size);
    return size;
  };
  int status = 0;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif(
      EGifOpen(&bytes, append, &status), [](GifFileType* file) { EGifCloseFile(file, nullptr); });
  require(gif ? GIF_OK : GIF_ERROR);
  EGifSetGifVersion(gif.get(), true);
  require(EGifPutScreenDesc(gif.get(), frames.at(0).width(), frames[0].height(), 8, 0, nullptr));

  constexpr std::string_view kLooping = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> kForever{1, 0, 0};
  require(EGifPutExtensionLeader(gif.get(), APPLICATION_EXT_FUNC_CODE));
  require(EGifPutExtensionBlock(gif.get(), kLooping.size(), kLooping.data()));
  require(EGifPutExtensionBlock(gif.get(), kForever.size(), kForever.data()));
  require(EGifPutExtensionTrailer(gif.get()));

  for (std::size_t f = 0; f < frames.size(); ++f) {
    execution.checkStop();
    addFrame(*gif, frames[f], f + 1 < frames.size() ? secondsPerFrame : kRestSeconds);
    execution.report(static_cast<double>(f + 1) / static_cast<double>(frames.size()));
  }
  gif.reset();
  return bytes;
}

}  // namespace bochner
