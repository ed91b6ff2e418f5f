#include "editor/diagram/theme.hpp"

namespace loopgraph {

Theme Theme::light() {
    return {
        .background = 0xf8f9fb,
        .grid = 0xd9dde5,
        .text = 0x1b2230,
        .quietText = 0x434d60,
        .accent = 0x2563eb,
        .running = 0x0c9f6e,
        .error = 0xdc2626,
        .warning = 0xd97706,
        .arrow = 0x5d687c,
        .pushArrows = {0x7f6bc9, 0x2f8fa8, 0xbb6a9b},
        .shadow = QColor(20, 30, 60, 26),
        .frame = {0xedf1f7, 0xb4c0d3},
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
        .running = 0x34d399,
        .error = 0xf87171,
        .warning = 0xfbbf24,
        .arrow = 0x939eb3,
        .pushArrows = {0xa392ea, 0x55b4cc, 0xd98cbb},
        .shadow = QColor(0, 0, 0, 70),
        .frame = {0x1f242e, 0x465066},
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
