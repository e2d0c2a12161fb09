// Source locations. A file position is kept in the handle itself and costs no memory.
#ifndef CAIRN_LOCATION_H
#define CAIRN_LOCATION_H

#include "cairn/base.h"

#define CN_UNKNOWN_LOC ((CnLoc){})

typedef struct {
  CnStr file;
  uint32_t line, column;
  uint32_t end_line, end_column; // the same as the start, unless this is a range
} CnPosition;

CnLoc cn_file_loc(CnContext *ctx, CnStr file, uint32_t line, uint32_t column);
CnLoc cn_range_loc(CnContext *ctx, CnPosition range);
CnLoc cn_name_loc(CnContext *ctx, CnStr name, CnLoc child);
CnLoc cn_call_site_loc(CnContext *ctx, CnLoc callee, CnLoc caller);
// Drops unknown and repeated locations. `metadata` may be null.
CnLoc cn_fused_loc(CnContext *ctx, CnLocs locs, CnAttr metadata);

bool cn_loc_equal(CnContext *ctx, CnLoc a, CnLoc b);
// Finds the first file position in `loc`.
bool cn_loc_position(CnContext *ctx, CnLoc loc, CnPosition *out);
// The child of a name, the callee and caller of a call site, or what is fused. Others have none.
CnLocs cn_loc_parts(CnLoc loc);
// Null unless `loc` is fused with metadata.
CnAttr cn_loc_metadata(CnLoc loc);

// Every location is also an attribute.
CnAttr cn_loc_attr(CnContext *ctx, CnLoc loc);
bool cn_attr_is_loc(CnAttr attr);
CnLoc cn_attr_loc(CnAttr attr);

#endif
