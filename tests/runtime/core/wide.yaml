# An entity type at its limits: 64 states, 64 conditions and 255 parts.
prefix: wide

interfaces:
  Counting: {methods: {count: {args: {total: {type: int, pass: out}}}}}

components:
  Cell: {implements: Counting, fields: {weight: {type: int, default: 1}}}

entities:
  Giant:
    states: [
      s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11, s12, s13, s14, s15, s16, s17, s18, s19, s20, s21, s22, s23,
      s24, s25, s26, s27, s28, s29, s30, s31, s32, s33, s34, s35, s36, s37, s38, s39, s40, s41, s42, s43, s44, s45,
      s46, s47, s48, s49, s50, s51, s52, s53, s54, s55, s56, s57, s58, s59, s60, s61, s62, s63]
    conditions: [
      c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c15, c16, c17, c18, c19, c20, c21, c22, c23,
      c24, c25, c26, c27, c28, c29, c30, c31, c32, c33, c34, c35, c36, c37, c38, c39, c40, c41, c42, c43, c44, c45,
      c46, c47, c48, c49, c50, c51, c52, c53, c54, c55, c56, c57, c58, c59, c60, c61, c62, c63]
    transitions: {s0: [
      s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11, s12, s13, s14, s15, s16, s17, s18, s19, s20, s21, s22, s23, s24,
      s25, s26, s27, s28, s29, s30, s31, s32, s33, s34, s35, s36, s37, s38, s39, s40, s41, s42, s43, s44, s45, s46,
      s47, s48, s49, s50, s51, s52, s53, s54, s55, s56, s57, s58, s59, s60, s61, s62, s63],
      s31: s32, s32: s63, s63: s0}
    parts: {
      in31: {type: Cell, active_in: s31}, in32: {type: Cell, active_in: s32}, in63: {type: Cell, active_in: s63},
      when31: {type: Cell, when: c31}, when32: {type: Cell, when: c32}, unless63: {type: Cell, unless: c63},
      p6: Cell, p7: Cell, p8: Cell, p9: Cell, p10: Cell, p11: Cell, p12: Cell, p13: Cell, p14: Cell, p15: Cell,
      p16: Cell, p17: Cell, p18: Cell, p19: Cell, p20: Cell, p21: Cell, p22: Cell, p23: Cell, p24: Cell, p25: Cell,
      p26: Cell, p27: Cell, p28: Cell, p29: Cell, p30: Cell, p31: Cell, p32: Cell, p33: Cell, p34: Cell, p35: Cell,
      p36: Cell, p37: Cell, p38: Cell, p39: Cell, p40: Cell, p41: Cell, p42: Cell, p43: Cell, p44: Cell, p45: Cell,
      p46: Cell, p47: Cell, p48: Cell, p49: Cell, p50: Cell, p51: Cell, p52: Cell, p53: Cell, p54: Cell, p55: Cell,
      p56: Cell, p57: Cell, p58: Cell, p59: Cell, p60: Cell, p61: Cell, p62: Cell, p63: Cell, p64: Cell, p65: Cell,
      p66: Cell, p67: Cell, p68: Cell, p69: Cell, p70: Cell, p71: Cell, p72: Cell, p73: Cell, p74: Cell, p75: Cell,
      p76: Cell, p77: Cell, p78: Cell, p79: Cell, p80: Cell, p81: Cell, p82: Cell, p83: Cell, p84: Cell, p85: Cell,
      p86: Cell, p87: Cell, p88: Cell, p89: Cell, p90: Cell, p91: Cell, p92: Cell, p93: Cell, p94: Cell, p95: Cell,
      p96: Cell, p97: Cell, p98: Cell, p99: Cell, p100: Cell, p101: Cell, p102: Cell, p103: Cell, p104: Cell,
      p105: Cell, p106: Cell, p107: Cell, p108: Cell, p109: Cell, p110: Cell, p111: Cell, p112: Cell, p113: Cell,
      p114: Cell, p115: Cell, p116: Cell, p117: Cell, p118: Cell, p119: Cell, p120: Cell, p121: Cell, p122: Cell,
      p123: Cell, p124: Cell, p125: Cell, p126: Cell, p127: Cell, p128: Cell, p129: Cell, p130: Cell, p131: Cell,
      p132: Cell, p133: Cell, p134: Cell, p135: Cell, p136: Cell, p137: Cell, p138: Cell, p139: Cell, p140: Cell,
      p141: Cell, p142: Cell, p143: Cell, p144: Cell, p145: Cell, p146: Cell, p147: Cell, p148: Cell, p149: Cell,
      p150: Cell, p151: Cell, p152: Cell, p153: Cell, p154: Cell, p155: Cell, p156: Cell, p157: Cell, p158: Cell,
      p159: Cell, p160: Cell, p161: Cell, p162: Cell, p163: Cell, p164: Cell, p165: Cell, p166: Cell, p167: Cell,
      p168: Cell, p169: Cell, p170: Cell, p171: Cell, p172: Cell, p173: Cell, p174: Cell, p175: Cell, p176: Cell,
      p177: Cell, p178: Cell, p179: Cell, p180: Cell, p181: Cell, p182: Cell, p183: Cell, p184: Cell, p185: Cell,
      p186: Cell, p187: Cell, p188: Cell, p189: Cell, p190: Cell, p191: Cell, p192: Cell, p193: Cell, p194: Cell,
      p195: Cell, p196: Cell, p197: Cell, p198: Cell, p199: Cell, p200: Cell, p201: Cell, p202: Cell, p203: Cell,
      p204: Cell, p205: Cell, p206: Cell, p207: Cell, p208: Cell, p209: Cell, p210: Cell, p211: Cell, p212: Cell,
      p213: Cell, p214: Cell, p215: Cell, p216: Cell, p217: Cell, p218: Cell, p219: Cell, p220: Cell, p221: Cell,
      p222: Cell, p223: Cell, p224: Cell, p225: Cell, p226: Cell, p227: Cell, p228: Cell, p229: Cell, p230: Cell,
      p231: Cell, p232: Cell, p233: Cell, p234: Cell, p235: Cell, p236: Cell, p237: Cell, p238: Cell, p239: Cell,
      p240: Cell, p241: Cell, p242: Cell, p243: Cell, p244: Cell, p245: Cell, p246: Cell, p247: Cell, p248: Cell,
      p249: Cell, p250: Cell, p251: Cell, p252: Cell, p253: Cell,
      last: {slot: Counting, type: Cell, keep: true, set: {weight: 1000}}}
