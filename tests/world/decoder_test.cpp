#include <array>
#include <cmath>

#include "core/media/font_file.hpp"
#include "core/media/image_decoder.hpp"
#include "core/media/sound_decoder.hpp"
#include "tests/world/stage_trial.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

bool hasColor(const Bitmap& bitmap, std::size_t x, std::size_t y, Color color, int tolerance) {
    const std::array wanted{color.red, color.green, color.blue, color.alpha};
    return std::equal(wanted.begin(), wanted.end(), &bitmap.rgba.at((y * bitmap.width + x) * 4),
                      [&](int a, int b) { return std::abs(a - b) <= tolerance; });
}

/// The colours of the corners as letters: top left, top right, bottom left, bottom right.
std::string cornersOf(const Bitmap& bitmap) {
    std::string corners;
    for (const std::size_t y : {std::size_t{0}, bitmap.height - 1}) {
        for (const std::size_t x : {std::size_t{0}, bitmap.width - 1}) {
            for (const auto& [letter, color] :
                 {std::pair('R', Color{255, 0, 0}), {'G', {0, 255, 0}}, {'B', {0, 0, 255}}, {'W', white}}) {
                if (hasColor(bitmap, x, y, color, 10)) corners += letter;
            }
        }
    }
    return corners;
}

std::vector<float> samplesOf(const std::string& bytes) {
    const auto decoder = SoundDecoder::open(bytes);
    std::vector<float> samples;
    for (auto part = decoder->read(); !part.empty(); part = decoder->read())
        samples.insert(samples.end(), part.begin(), part.end());
    return samples;
}

template <class Decode>
std::string refusalOf(Decode decode, const std::string& bytes) try {
    decode(bytes);
    return "";
} catch (const std::runtime_error& error) {
    return error.what();
}

}  // namespace

class DecoderTest : public QObject {
    Q_OBJECT
private slots:
    void turnsAPhotoUpright() {
        using namespace std::string_literals;
        const std::array expected{"RGBW", "GRWB", "WBGR", "BWRG", "RBGW", "BRWG", "WGBR", "GWRB"};
        for (char orientation = 1; orientation <= 8; ++orientation) {
            const std::string exif =
                "\xFF\xE1\0\x22"
                "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s +
                orientation + "\0\0\0\0\0\0"s;
            const Bitmap bitmap = decodeImage(assetBytes("corners.jpg").insert(2, exif));
            QCOMPARE(cornersOf(bitmap), expected[orientation - 1]);
            QCOMPARE(bitmap.width, orientation < 5 ? 32U : 16U);
        }
    }

    void acceptsAJpegWhosePixelsAreAllThere() {
        const std::string jpeg = assetBytes("corners.jpg");
        const std::string padded = std::string(jpeg).insert(jpeg.find("\xFF\xDB"), 3, '\0');
        for (const std::string& bytes : {padded, jpeg + "trailer", jpeg.substr(0, jpeg.size() - 2)})
            QCOMPARE(cornersOf(decodeImage(bytes)), "RGBW");
        QVERIFY_THROWS_EXCEPTION(std::runtime_error,
                                 decodeImage(jpeg.substr(0, jpeg.size() - 12) + "\xFF\xD9"));
    }

    void aColourKeyWorksAtSixteenBits() {
        const Bitmap deep = decodeImage(assetBytes("keyed_16_bit.png"));
        const Bitmap plain = decodeImage(assetBytes("keyed_8_bit.png"));
        QCOMPARE(deep.rgba[3], 0);
        for (std::size_t at = 0; at < plain.rgba.size(); ++at) {
            if (at % 4 == 3 || plain.rgba[at | 3U] > 0) QCOMPARE(deep.rgba.at(at), plain.rgba[at]);
        }
    }

    void convertsColoursToSrgb() {
        for (const char* name : {"red_srgb.png", "red_interlaced_palette.png"})
            QVERIFY2(hasColor(decodeImage(assetBytes(name)), 5, 5, {220, 40, 30}, 0), name);
        for (const char* name : {"red_adobe_rgb.png", "red_linear.png", "red_prophoto.jpg", "red_cmyk.jpg"})
            QVERIFY2(hasColor(decodeImage(assetBytes(name)), 5, 5, {220, 40, 30}, 4), name);
        // 100 of 65,535 in linear light, half transparent.
        QVERIFY(hasColor(decodeImage(assetBytes("grey_linear.png")), 0, 0, {13, 13, 13, 128}, 0));
    }

    void decodesUnusualSounds() {
        for (const char* name : {"with_cover.ogg", "float64.wav"}) {
            const std::vector<float> samples = samplesOf(assetBytes(name));
            QVERIFY2(samples.size() >= 1600 && std::ranges::max(samples) > 0.05, name);
        }
    }

    void aSoundInWhichNoSeekingIsPossibleStillRepeats() {
        const std::string bytes = assetBytes("gsm.wav");
        const auto decoder = SoundDecoder::open(bytes);
        std::array<std::size_t, 2> counts{};
        for (std::size_t& count : counts) {
            for (auto part = decoder->read(); !part.empty(); part = decoder->read()) count += part.size();
            decoder->rewind();
        }
        QVERIFY(counts[0] > 1000);
        QCOMPARE(counts[1], counts[0]);
    }

    void anotherFormatIsNamedWithTheWayOut() {
        using namespace std::string_literals;
        QCOMPARE(refusalOf(measureImage, "RIFF1234WEBPVP8 "), "is a WebP image. Save it as PNG or JPEG.");
        QCOMPARE(refusalOf(decodeImage, "GIF89a"), "is a GIF image. Save it as PNG or JPEG.");
        QCOMPARE(refusalOf(samplesOf, "ID3\3"), "is an MP3 sound. Save it as Ogg Vorbis or WAV.");
        const std::string opus = "OggS" + std::string(22, '\0') + "\1\x08OpusHead";
        QCOMPARE(refusalOf(samplesOf, opus), "is an Opus sound. Save it as Ogg Vorbis or WAV.");
        const auto openFont = [](const std::string& bytes) { const FontFile font("", bytes); };
        QCOMPARE(refusalOf(openFont, "wOF2"), "is a WOFF2 web font. Use the font's TTF or OTF file.");
        VERIFY_CONTAINS(refusalOf(measureImage, "version https://git-lfs.github.com/spec/v1"),
                        "git lfs pull");

        std::string deep = assetBytes("corners.jpg");
        deep[deep.find("\xFF\xC0") + 4] = 12;
        VERIFY_CONTAINS(refusalOf(measureImage, deep), "12-bit");
        // As an iPhone app's files have it, with its checksum.
        const std::string apples =
            assetBytes("sheet.png").insert(8, "\0\0\0\4CgBI\x50\0\x20\6\x2C\xB8\x77\x66"s);
        VERIFY_CONTAINS(refusalOf(measureImage, apples), "CgBI: unhandled critical chunk");
    }

    void aRecordingWithoutALengthIsRefused() {
        std::string bytes = assetBytes("tone.wav");
        const std::size_t length = bytes.find("data") + 4;
        bytes.replace(length, 4, 4, '\0');
        VERIFY_CONTAINS(refusalOf(samplesOf, bytes), "no length");
        QCOMPARE(refusalOf(samplesOf, bytes.substr(0, length + 4)), "");
    }

    void aSoundThatIsCutShortIsRefused() {
        for (const char* name : {"tone.wav", "float64.wav", "tone.ogg", "with_cover.ogg"}) {
            const std::string whole = assetBytes(name);
            for (const std::size_t size : {whole.size() / 2, whole.size() - 8})
                QVERIFY_THROWS_EXCEPTION(std::runtime_error, samplesOf(whole.substr(0, size)));
            QCOMPARE(samplesOf(whole + "TAG of a music player"), samplesOf(whole));
        }
        std::string piped = assetBytes("tone.wav");
        piped.replace(piped.find("data") + 4, 4, 4, '\xFF');
        QCOMPARE(samplesOf(piped), samplesOf(assetBytes("tone.wav")));
    }

    void aDamagedFileIsRefusedOrDecodedWithinItsSize() {
        for (const std::string name : {"red_adobe_rgb.png", "red_prophoto.jpg", "tone.wav", "tone.ogg"}) {
            const std::string whole = assetBytes(name);
            int refusals = 0;
            for (std::size_t at = 0; at < whole.size(); at += 1 + at / 16) {
                std::string damaged = whole;
                damaged[at] ^= 0x55;
                try {
                    if (name.starts_with("tone")) {
                        QVERIFY(std::ranges::all_of(samplesOf(damaged),
                                                    [](float sample) { return std::abs(sample) <= 1; }));
                    } else {
                        const Bitmap bitmap = decodeImage(damaged);
                        QCOMPARE(bitmap.rgba.size(), bitmap.width * bitmap.height * 4);
                    }
                } catch (const std::runtime_error&) {
                    ++refusals;
                }
            }
            QVERIFY(refusals > 0);
        }
    }
};

QTEST_APPLESS_MAIN(DecoderTest)
#include "decoder_test.moc"
