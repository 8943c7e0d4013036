// Names that only community lists know, each with its operator in brackets if the list gives one.
// The AI names and their uses are the claims of github.com/ai-robots-txt/ai.robots.txt (MIT) at
// 738c80d. `npm run catalogue` compares them with a newer copy.

export const COMMUNITY_NAMES = {
  training: `
    Awario, ChatGLM-Spider, CloudVertexBot, cohere-training-data-crawler, Datenbank Crawler (Datenbank),
    Echobot Bot (Echobox), imageSpider, Kangaroo Bot, laion-huggingface-processor, LCC, Lightpanda,
    netEstate Imprint Crawler (netEstate), PanguBot (Huawei), Spider, WARDBot (WEBSPARK), webzio-extended`,
  search: `
    AddSearchBot, AzureAI-SearchBot, Channel3Bot, ExaSearchBot (Exa), LinkupBot, ZanistaBot`,
  fetch: `
    AI2Bot-DeepResearchEval, amazon-QBusiness, AmazonBuyForMe (Amazon), bigsur.ai, ChatGPT Agent (OpenAI),
    Claude-Code, Code, Cursor, Devin (Devin AI), GeistHaus-PageFetcher, Gemini-Deep-Research,
    Google-Gemini-CLI, Google-NotebookLM, GoogleAgent-Mariner (Google), GoogleAgent-URLContext,
    kagi-fetcher, KlaviyoAIBot (Klaviyo), LinerBot, Manus-User, NotebookLM, NovaAct, opencode,
    Operator, PhindBot (phind), Poggio-Citations, QualifiedBot (Qualified), Shap-User, TongyiBot, Trae,
    TwinAgent, UseAI, YiyanBot`,
  unstated: `
    AgentTimes (The Agent Times), Ai2Bot-Dolma (Ai2), aiHitBot (aiHit), AIWebIndex, amazon-kendra (Amazon),
    Andibot (Andi), Anomura (Direqt), ApifyBot, ApifyWebsiteContentCrawler, Aranet-SearchBot,
    atlassian-bot (Atlassian), bedrockbot (Amazon), Bravebot, Brightbot, BuddyBot (BuddyBotLearning),
    Cloudflare-AutoRAG (Cloudflare), Cotoyogi (ROIS), CragCrawler, Crawl4AI, Crawlspace,
    DeepSeekBot (DeepSeek), EchoboxBot (Echobox), ExaBot, FacebookBot (Meta), Factset_spyderbot (Factset),
    FirecrawlAgent, FriendlyCrawler, Google-Firebase (Google), HenkBot, iAskBot, iaskspider,
    ICC-Crawler (NICT), ImagesiftBot (ImageSift), img2dataset, ISSCyberRiskCrawler (ISS-Corporate),
    KunatoCrawler, LAIONDownloader, Linguee Bot (Linguee), Mozilla-Tabstack (Mozilla),
    MyCentralAIScraperBot, NagetBot, newsai, omgili (Webz.io), omgilibot (Webz.io), OpenAI, Panscient,
    panscient.com (Panscient), Poseidon Research Crawler (Poseidon Research), Querit-SearchBot, QueritBot,
    QuillBot, quillbot.com (Quillbot), Reflectionbot (Reflection), SBIntuitionsBot (SB Intuitions),
    Scrapy (Zyte), SemrushBot-OCOB (Semrush), SemrushBot-SWA (Semrush), ShapBot (Parallel),
    Sidetrade indexer bot (Sidetrade), TavilyBot, Terra Cotta, TerraCotta (Ceramic AI), Thinkbot,
    TikTokSpider (ByteDance), Timpibot (Timpi), VelenPublicWebCrawler (Velen Crawler), wpbot (QuantumCloud),
    WRTNBot, YaK (Meltwater)`,
  // Not on that list, but named in 20 or more of 1,232 real files.
  common: `
    arquivo-web-crawler, AwarioRssBot, AwarioSmartBot, backlink-check.de, BacklinkCrawler, Barkrowler,
    BLEXBot, Cliqzbot, DataForSeoBot, ExtractorPro, Ezooms, Fasterfox, Flamingo_SearchEngine, Heritrix,
    HTTrack, ia_archiver, Kraken, larbin, LinkextractorPro, LinkWalker, magpie-crawler, mail.RU_Bot,
    Meltwater, MSIECrawler, NewsNow, NPBot, Nutch, Offline Explorer, Openbot, Optimizer, Peer39_crawler,
    proximic, psbot, Riddler, rogerbot, RyteBot, SearchmetricsBot, searchpreview, SemrushBot-SA,
    Semrushbot-SI, sentibot, SEODAT, SEOENGBot, SEOkicks, SEOkicks-Robot, SirdataBot, sistrix, SiteAuditBot,
    SiteSnagger, Slurp, sogou spider, spbot, Teleport, TeleportPro, trendictionbot, True_Robot, TurnitinBot,
    um-IC, URL Control, URL_Spider_Pro, WebCopier, WebReaper, WebStripper, WebZIP, Wget, xovi,
    msnbot (Microsoft), Yandex`,
};
