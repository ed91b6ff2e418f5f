#include "editor/diagram/theme.hpp"

namespace loopgraph {

Theme Theme::light() {
    return {
        .background = 0xf8f9fb,
        .grid = 0xd9dde5,
        .text = 0x1b2230,
        .quietText = 0x434d60,
        .accent = 0x2563eb,
        .incoming = 0xc026d3,
        .running = 0x0c9f6e,
        .error = 0xdc2626,
        .warning = 0xd97706,
        .arrow = 0x5d687c,
        .pushArrows = {0x7f6bc9, 0x2f8fa8, 0xbb6a9b},
        .shadow = QColor(20, 30, 60, 26),
        .frame = {0xedf1f7, 0xb4c0d3},
        .frameColours = {0xb4c0d3, 0xe0655f, 0xe68a3a, 0xd1ab1c, 0x4fae62, 0x2ba8a4, 0x528be0, 0x9270d8,
                         0xdb66a8},
        .tag = 0xdfe5ef,
        .note = {0xfff8d6, 0xe3d28a},
        .kinds = {{{0xffe588, 0xc79a10},
                   {0xffffff, 0x8e99ad},
                   {0xffc9c6, 0xd4524c},
                   {0xbdf0c9, 0x35a05a},
                   {0xcfe3ff, 0x5189d9},
                   {0xe8e1f7, 0x9886c4}}},
    };
}

Theme Theme::dark() {
    return {
        .background = 0x171a21,
        .grid = 0x2c313d,
        .text = 0xf1f4f9,
        .quietText = 0xbfc7d6,
        .accent = 0x60a5fa,
        .incoming = 0xe879f9,
        .running = 0x34d399,
        .error = 0xf87171,
        .warning = 0xfbbf24,
        .arrow = 0x939eb3,
        .pushArrows = {0xa392ea, 0x55b4cc, 0xd98cbb},
        .shadow = QColor(0, 0, 0, 70),
        .frame = {0x1f242e, 0x465066},
        .frameColours = {0x465066, 0xd9706b, 0xdb8f4d, 0xcfb040, 0x5bb36e, 0x3fb0ac, 0x6396e0, 0x9d82d9,
                         0xd678ad},
        .tag = 0x14171e,
        .note = {0x3a3623, 0x6f6638},
        .kinds = {{{0x65500f, 0xe6bb35},
                   {0x363e4e, 0x8793a9},
                   {0x6b2729, 0xee736d},
                   {0x1b5433, 0x52c67c},
                   {0x223f6b, 0x669df0},
                   {0x41375e, 0x9f8cd0}}},
    };
}

}  // namespace loopgraph
